"""What the viewer's commands do to the pattern. Every screen on one model shows the same."""

import io
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gridwright import life
from gridwright.draw.viewer.jobs import Job
from gridwright.draw.viewer.moment import Moment, latest
from gridwright.errors import BadInput, GridwrightError
from gridwright.life import loading
from gridwright.life.cells.quadtree import Tree
from gridwright.life.formats.source import read_text
from gridwright.life.pattern import Pattern
from gridwright.life.rule import b0_note, parse_rule, require_bounded
from gridwright.life.topology import Box, dish_box
from gridwright.text import counted

if TYPE_CHECKING:
    from gridwright.life.engines.universe import Universe

UNTITLED = "Untitled"

_SOUP_SIDE = 64
_LARGEST_SOUP_SIDE = 1024
_LARGEST_KEPT_ENGINE = 1 << 29
"""Bytes. HashLife would otherwise fill half of the machine with what it has learnt."""


class Model:
    """A pattern, and the jobs that run and change it, in the order in which they were asked for.

    Commands return at once. `changed` guards every attribute, and is notified at each change.
    """

    def __init__(self, pattern: Pattern, title: str = UNTITLED) -> None:
        self.changed = threading.Condition()
        self.version = 0
        """Rises at each change."""
        self.openings = 0
        """Rises when another pattern takes this one's place, so that screens fit it anew."""
        self.moment = Moment.of(pattern, title)
        self.shown: Moment | None = None
        """The latest that a screen has taken. Playing waits for it, and so for a hidden tab."""
        self.undos: tuple[Moment, ...] = ()
        self.redos: tuple[Moment, ...] = ()
        self.step_size, self.rate, self.has_trail = 1, 60.0, True
        self.notice: dict[str, Any] = {"number": 0, "text": "", "bad": False}
        self.jobs: list[Job] = []
        self._player: Job | None = None
        self._engine: tuple[Pattern, Universe] | None = None
        self._inking = True

    @property
    def playing(self) -> bool:
        return self._player in self.jobs

    def tell(self, text: str, *, bad: bool = False) -> None:
        with self.changed:
            self.notice = {"number": self.notice["number"] + 1, "text": text, "bad": bad}
            self._touch()

    def configure(
        self, step_size: int | None = None, rate: float | None = None, trail: bool | None = None
    ) -> None:
        """Set the generations in a step, the most steps a second, or whether to keep a trail."""
        with self.changed:
            if step_size is not None and step_size < 1:
                raise BadInput("the step is 0, expected 1 or more generations")
            self.step_size, self.rate = step_size or self.step_size, rate or self.rate
            if trail is not None:
                self.has_trail, self.moment = trail, replace(self.moment, trail=None)
            self._touch()

    # Watching

    def play(self) -> None:
        def work(job: Job) -> None:
            due = time.monotonic()
            while True:
                job.busy_since, job.percent = time.monotonic(), None
                moment = self._at(job, self.moment.pattern.generation + self.step_size)
                job.busy_since = None
                with self.changed:
                    self.changed.wait_for(lambda: self.shown is self.moment or job.stopped)
                job.over.wait(due - time.monotonic())
                self._show(job, moment)
                due = max(due + 1 / self.rate, time.monotonic())

        with self.changed:
            if not self.playing:
                self._player = self.ask("Running", work, open_ended=True)

    def step(self, direction: int) -> None:
        """Take a step forwards (1) or back (-1)."""

        def work(job: Job) -> None:
            now, start = self.moment.pattern.generation, self.moment.start.generation
            self._show(job, self._at(job, max(now + direction * self.step_size, start)))

        self.ask("Running", work, open_ended=True)

    def go_to(self, generation: int) -> None:
        def work(job: Job) -> None:
            self._show(job, self._at(job, generation))

        self.ask("Running", work, open_ended=True)

    def reset(self) -> None:
        def work(job: Job) -> None:
            self._show(job, self._at(job, self.moment.start.generation))

        self.ask("Resetting", work)

    def stop(self) -> None:
        with self.changed:
            self._stop(self.jobs)

    def _at(self, job: Job, generation: int) -> Moment:
        """Run to that generation, on the engine of the last run if this one goes on from it."""
        with self.changed:
            job.check()
            moment, engine, self._engine = self.moment, self._engine, None
        pattern = moment.nearest(generation)
        if steps := generation - pattern.generation:
            universe = engine[1] if engine and engine[0] is pattern else pattern.universe()
            universe.advance(steps, lambda done: job.progress(done, steps))
            pattern = replace(pattern, snapshot=universe.snapshot(), generation=generation)
            if universe.nbytes <= _LARGEST_KEPT_ENGINE:
                self._engine = pattern, universe
        pattern.box  # noqa: B018 - Builds the tree now, which a screen would otherwise wait for.
        return moment.showing(pattern, trail=self.has_trail)

    # Changing

    def open(self, data: bytes, title: str) -> None:
        """Show the pattern that a file's bytes or pasted text hold or name. No path is opened."""

        def work(job: Job) -> None:
            notes: list[str] = []
            pattern = loading.from_text(read_text(io.BytesIO(data)), note=notes.append)
            self._change(job, pattern, title, *notes, b0_note(pattern.rule))

        self.ask("Reading", work)

    def replace(self, pattern: Pattern) -> None:
        """Show another pattern at once, whatever is running."""
        with self.changed:
            self.stop()
            self._change(Job(""), pattern, UNTITLED)

    def clear(self) -> None:
        def work(job: Job) -> None:
            now = self.moment.pattern
            self._change(job, Pattern(Tree.empty(), now.rule, now.grid), UNTITLED)

        self.ask("Clearing", work)

    def soup(self) -> None:
        """Show random cells, under the same rule and in the same dish."""

        def work(job: Job) -> None:
            now = self.moment.pattern
            width, height = (min(side, _LARGEST_SOUP_SIDE) for side in now.size or [_SOUP_SIDE] * 2)
            pattern = loading.soup(width, height, rule=now.rule, edge=now.edge, size=now.size)
            self._change(job, pattern, "Random soup")

        self.ask("Making a soup", work)

    def set_rule(self, text: str) -> None:
        """As with `--rule`, the dish stays unless a suffix names another."""

        def work(job: Job) -> None:
            (rule, grid), pattern = parse_rule(text), self.moment.pattern
            if grid:
                pattern = pattern.in_dish(grid.width, grid.height, grid.edge)
            elif text.partition(":")[2].strip():
                pattern = replace(pattern, grid=None)
            require_bounded(rule, pattern.grid)
            self._change(job, replace(pattern, rule=rule), None, b0_note(rule))

        self.ask("Changing the rule", work)

    def draw(self, cells: list[tuple[int, int]], *, begins: bool) -> None:
        """Part of a stroke, which is one change. It rubs out if it begins on a live cell."""

        def work(job: Job) -> None:
            now = self.moment.pattern
            ink = Pattern.from_coordinates(cells).cells
            if begins:
                self._inking = not now.to_array(Box(*cells[0], 1, 1)).any()
            stroke = replace(now, snapshot=ink.clipped(dish_box(now.grid)) if now.grid else ink)
            drawn = now | stroke if self._inking else now - stroke
            if begins:
                self._change(job, drawn, None)
            else:
                self._show(job, Moment.of(drawn, self.moment.title))

        self.ask("Drawing", work)

    def undo(self) -> None:
        def work(job: Job) -> None:
            with self.changed:
                self.undos, self.redos = self._recall(job, self.undos, self.redos)

        self.ask("Undoing", work)

    def redo(self) -> None:
        def work(job: Job) -> None:
            with self.changed:
                self.redos, self.undos = self._recall(job, self.redos, self.undos)

        self.ask("Redoing", work)

    def _recall(
        self, job: Job, source: tuple[Moment, ...], target: tuple[Moment, ...]
    ) -> tuple[tuple[Moment, ...], tuple[Moment, ...]]:
        """Show the last moment of one stack, put the present on the other, and give both."""
        if not source:
            return source, target
        now = self.moment
        self._show(job, source[-1])
        self.openings += source[-1].title != now.title
        return source[:-1], _pushed(target, now)

    def _change(self, job: Job, pattern: Pattern, title: str | None, *notes: str | None) -> None:
        """Start anew from `pattern`, in a way that can be undone. A new title opens another."""
        with self.changed:
            now = self.moment
            self._show(job, Moment.of(pattern, title or now.title))
            self.undos, self.redos = _pushed(self.undos, now), ()
            self.openings += title is not None
            self.tell("; ".join(filter(None, notes)))

    # Asking

    def identify(self, generation: int | None = None) -> None:
        """Report on the pattern on show, or go to a generation and report on that."""

        def work(job: Job) -> None:
            from gridwright.draw.viewer.report import report_on

            moment = self.moment if generation is None else self._at(job, generation)
            self._show(job, replace(moment, report=report_on(moment.pattern, job.progress)))

        self.ask("Identifying", work, open_ended=True)

    def find_parent(self) -> None:
        def work(job: Job) -> None:
            # The solver cannot tell how far it has to go, so there is no percentage to show.
            parent = life.parent(self.moment.pattern, progress=lambda *_: job.check())
            found = f"found a parent of {counted(parent.population, 'cell')}; step to see it change"
            self._change(job, parent, None, found)

        self.ask("Seeking a parent", work, open_ended=True)

    # Jobs

    def ask(
        self,
        label: str,
        work: Callable[[Job], None],
        *,
        open_ended: bool = False,
        aside: bool = False,
    ) -> Job:
        """Queue work. Unless it is done `aside`, it ends play and any slow, open-ended work."""
        job = Job(label, open_ended=open_ended)

        def guarded() -> None:
            try:
                work(job)
            except (GridwrightError, MemoryError) as error:
                job.check()
                self.tell(str(error) or "the machine ran out of memory", bad=True)
            except Exception as error:
                job.check()  # At Ctrl-C, Python shuts the engines' threads down under a job.
                self.tell(f"Gridwright failed with {error!r}", bad=True)
                raise
            finally:
                with self.changed:
                    self._stop([job])

        with self.changed:
            if not aside:
                self._stop(
                    old for old in self.jobs if old is self._player or (old.open_ended and old.slow)
                )
            job.start(guarded, after=None if aside or not self.jobs else self.jobs[-1])
            self.jobs.insert(0 if aside else len(self.jobs), job)
            self._touch()
        return job

    def _stop(self, jobs: Iterable[Job]) -> None:
        for job in jobs:
            job.stop()
        self.jobs = [job for job in self.jobs if not job.stopped]
        self._touch()

    def _show(self, job: Job, moment: Moment) -> None:
        with self.changed:
            job.check()
            self.moment = moment if self.has_trail else replace(moment, trail=None)
            self._touch()

    def _touch(self) -> None:
        self.version += 1
        self.changed.notify_all()


def _pushed(stack: tuple[Moment, ...], moment: Moment) -> tuple[Moment, ...]:
    return latest([*stack, replace(moment, trail=None, earlier=())], lambda each: each.nodes)
