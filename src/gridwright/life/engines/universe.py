"""`Universe`: cells that step in place, on whichever engine suits the work.

Small work imports nothing outside the standard library.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache

from gridwright.errors import Undecided
from gridwright.language import _
from gridwright.life.arguments import whole_number
from gridwright.life.cells.snapshot import Snapshot, as_tree, box_of, population_of
from gridwright.life.engines import selection
from gridwright.life.engines.bitboard import Bitboard, work_of_first_step
from gridwright.life.engines.costs import Budget
from gridwright.life.engines.protocol import Engine, Job, NoRoom
from gridwright.life.engines.selection import Runner
from gridwright.life.rule import Rule, require_bounded
from gridwright.life.topology import MAX_SIDE, Grid, dish_box, require_runnable
from gridwright.progress import Deadline, Progress
from gridwright.text import short

Report = Callable[[int], None]
"""Called with the steps done so far, several times a second. It may raise to end the run."""


class Universe:
    """Keeps one engine alive between calls, and picks or changes it.

    A run starts on the bitboard if that looks cheaper than turning to the kernels, which cost more
    for a caller that has not imported NumPy. A dish then goes to tiles; on the plane, tiles and
    HashLife compete. `memory` is in MB. One thread uses a universe at a time, and after `advance`
    has raised an error, only `snapshot` may be called.
    """

    def __init__(
        self,
        cells: Snapshot,
        rule: Rule,
        grid: Grid | None = None,
        *,
        threads: int | None = None,
        memory: int | None = None,
        has_numpy: bool = True,
    ) -> None:
        require_bounded(rule, grid)
        self.limits = threads, memory
        if threads is not None:
            threads = whole_number(threads, "the number of threads", least=1)
        if memory is not None:
            memory = whole_number(memory, "the memory in MB", least=1) << 20
        self.age = 0
        """The steps taken so far."""
        # A dish that is too large to hold runs as the plane, while no cell can reach its edge.
        vast = grid and max(grid.width, grid.height) > MAX_SIDE and 0 not in rule.birth
        self._vast_dish = grid if vast else None
        self._pause = _Pause()
        self._job = Job(rule, None if vast else grid, threads, memory, self._pause)
        self._now: Runner | Snapshot = cells
        self._kind: type[Engine] = Bitboard
        self._budget = Budget(self._job, has_numpy=has_numpy)
        self._out_of_room: set[type[Engine]] = set()
        self._long_calls = False
        self._seconds, self._next_trial = 0.0, selection.FIRST_TRIAL

    def snapshot(self) -> Snapshot:
        """A copy of the cells as they are now."""
        return self._now.snapshot() if isinstance(self._now, Runner) else self._now

    @property
    def population(self) -> int:
        now = self._now
        return now.population() if isinstance(now, Runner) else population_of(now)

    @property
    def nbytes(self) -> int:
        """The memory that the engine holds."""
        return self._now.engine.nbytes if isinstance(self._now, Runner) else 0

    def advance(self, steps: int, report: Report | None = None) -> None:
        """Take `steps` steps. Raises `Undecided` if no engine can go on in the memory allowed."""
        steps = whole_number(steps, "the number of steps", least=0)
        if not steps:
            return
        self._prepare_for(steps)
        start, end = self.age, self.age + steps
        self._pause.listener = report and (lambda: report(self.age - start))
        try:
            while True:
                self._work(end - self.age, again=0 < start == self.age)
                if self.age == end:
                    return
                self._pause()
        finally:
            self._pause.listener = None

    def visit(self, ages: Iterable[int], report: Report) -> Iterator[int]:
        """Advance to each of these rising ages in turn, and yield it. `report` gets the age."""
        for age in ages:
            if age > self.age:
                report(self.age)
                self.advance(age - self.age, lambda done: report(self.age))
            yield age

    def _prepare_for(self, steps: int) -> None:
        if self._vast_dish:
            box = box_of(self.snapshot())
            if box and not dish_box(self._vast_dish).holds(box.widened(steps)):
                require_runnable(self._vast_dish)
        elif not self._job.grid and self._long_calls != (steps >= selection.FEW_STEPS):
            self._now = self.snapshot()  # The engine was picked for another kind of work.
        self._long_calls = steps >= selection.FEW_STEPS

    def _work(self, steps: int, *, again: bool) -> None:
        """Work for a fraction of a second. `again` marks the start of any call but the first."""
        try:
            runner = self._now if isinstance(self._now, Runner) else self._start(steps)
            if runner.kind is Bitboard:
                self._work_on_bitboard(runner, steps, again)
            elif self._seconds < self._next_trial or not self._rival_takes_over(
                runner, steps, again
            ):
                before = runner.seconds
                self.age += runner.work(steps)
                self._seconds += runner.seconds - before
        except (NoRoom, MemoryError) as error:
            self._give_up_engine(error)

    def _start(self, steps: int) -> Runner:
        cells, job = self.snapshot(), self._job
        if job.grid:
            require_runnable(job.grid)
        if self._budget.covers(steps, work_of_first_step(cells, job), new_call=True):
            self._kind = Bitboard
        else:
            self._budget.close()
            if not job.grid:
                self._now = cells = as_tree(cells)
                self._job = job = job._replace(memory=job.memory or _half_of_memory())
            first = not job.grid and selection.suits_hashlife(cells, steps)
            kinds = selection.candidates(job, hashlife_first=first, without=self._out_of_room)
            self._kind = next(kinds)
        self._now = runner = Runner(self._kind, cells, job)
        return runner

    def _work_on_bitboard(self, runner: Runner, steps: int, again: bool) -> None:
        board = runner.engine
        assert isinstance(board, Bitboard)
        taken, work = board.steps_taken, board.step_work
        if not self._budget.covers(min(steps, board.period or steps), work, new_call=again):
            self._budget.close()
            self._now = board.snapshot()
            return
        self.age += runner.work(steps)
        self._budget.spend(board.steps_taken - taken, work)

    def _rival_takes_over(self, leader: Runner, steps: int, again: bool) -> bool:
        """Give the other engine a trial, unless a lone call is nearly done. True if it won."""
        if self._job.grid or not (again or steps > leader.speed * self._seconds):
            return False
        self._next_trial = self._seconds * selection.TRIAL_SPACING
        rival = self._other_engine()
        short_calls = again and steps <= leader.speed * self._seconds
        if not rival:
            return False
        winner = selection.trial(leader, rival, steps, self._seconds, short_calls=short_calls)
        if not winner:
            return False
        if not short_calls:
            self.age += winner.done
            self._now = winner
        self._kind = winner.kind
        # A winner that ran past the call's end, or had little memory, starts afresh.
        if short_calls or 2 * (winner.job.memory or 0) <= (self._job.memory or 0):
            self._now = self.snapshot()
            self._now = Runner(winner.kind, self._now, self._job)
        return True

    def _other_engine(self) -> type[Engine] | None:
        others = {self._kind, *self._out_of_room}
        return next(selection.candidates(self._job, hashlife_first=False, without=others), None)

    def _give_up_engine(self, error: Exception) -> None:
        """An engine that has run out of memory takes no further part."""
        if self._job.grid:
            raise error
        if not self._other_engine():
            megabytes = (self._job.memory or 0) >> 20
            raise Undecided(
                f"the run needs more memory than it can get; {megabytes} MB is allowed"
            ) from None
        self._out_of_room.add(self._kind)
        self._now = self.snapshot()


class _Pause:
    """Forwards to the current call's report. A bound method would make a reference cycle."""

    listener: Callable[[], None] | None = None

    def __call__(self) -> None:
        if self.listener:
            self.listener()


def step_reporter(steps: int, timeout: float | None, progress: Progress | None) -> Report:
    """A report that tells `progress`, and then raises `Undecided` if the time is up."""
    deadline = Deadline(timeout)

    def report(done: int) -> None:
        if progress:
            progress(done, steps)
        if not deadline.left():
            deadline.check(_("at step {step}", step=short(done)))

    return report


@cache
def _half_of_memory() -> int:
    """Half of the machine's memory, or of what a Linux container is given."""
    import psutil

    total: int = psutil.virtual_memory().total
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max", "rb") as limit:
        total = min(total, int(limit.read()))
    return total // 2
