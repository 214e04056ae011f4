"""All that `life info` says of a pattern, as words and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from math import inf

from gridwright.life.analysis.behaviour import Behaviour, behaviour_of, with_statistics
from gridwright.life.analysis.fate import Fate, fate_after
from gridwright.life.pattern import Pattern
from gridwright.progress import Deadline, Progress
from gridwright.text import aligned, counted

_QUICK_STEPS = 1000


@dataclass(frozen=True)
class Report:
    pattern: Pattern
    behaviour: Behaviour
    fate: Fate

    def as_json(self) -> dict[str, object]:
        pattern = self.pattern
        return {
            "population": pattern.population,
            "bounding_box": pattern.box and pattern.box._asdict(),
            "rule": str(pattern.rule),
            "edge": pattern.edge,
            "size": pattern.size,
            "generation": pattern.generation,
            **asdict(self.behaviour),
            "fate": asdict(self.fate),
        }

    def lines(self) -> list[str]:
        """The facts, and then a table of the fate's objects."""
        rows = [
            (f"{one.count:12}", one.name, one.apgcode or "unnamed") for one in self.fate.objects
        ]
        return [*(f"{label + ':':14}{text}" for label, text in self.facts()), *aligned(rows)]

    def facts(self) -> list[tuple[str, str]]:
        """Each with its label."""
        pattern, fate = self.pattern, self.fate
        box, grid = pattern.box, pattern.grid
        edges = "a torus" if pattern.edge == "wrap" else "dead edges"
        facts = [
            ("population", str(pattern.population)),
            ("bounding box", f"{box.width}x{box.height} at ({box.x}, {box.y})" if box else "none"),
            ("rule", str(pattern.rule)),
            ("dish", grid and f"{grid.width}x{grid.height}, {edges}"),
            ("generation", pattern.generation and str(pattern.generation)),
            ("kind", self._kind()),
            ("apgcode", self.behaviour.apgcode),
            *self._statistics(),
            ("fate", f"{fate}: {fate.reason}" if fate.reason else str(fate)),
        ]
        return [(label, text) for label, text in facts if text]

    def _kind(self) -> str:
        """The kind is about the whole pattern and the fate about its parts, so both must say so."""
        behaviour, fate = self.behaviour, self.fate
        if behaviour.kind != "not settled" or fate.kind == "unknown":
            return str(behaviour)
        if _never_repeats(fate):
            why = "its objects move apart" if fate.kind == "settles" else "it grows for ever"
            return f"never repeats as a whole: {why}"
        enough = (fate.lifespan or 0) + (fate.period or 0)
        searched = counted(behaviour.steps, "step")
        return f"no repeat as a whole within {searched}; --steps {enough} reaches one"

    def _statistics(self) -> Iterator[tuple[str, str | None]]:
        found, period = self.behaviour.statistics, self.behaviour.period
        if not found:
            if period:
                yield "statistics", "not worked out: too many cells or phases, or too little time"
            return
        if self.behaviour.kind != "still life":
            yield "speed", found.speed
            yield "mod", str(found.mod)
            yield "heat", _rounded(found.heat)
            yield "volatility", None if found.volatility is None else _rounded(found.volatility)
            least, most = found.min_population, found.max_population
            yield "populations", f"{least} to {most}" if least < most else f"always {least}"
        yield "min rule", found.min_rule
        yield "max rule", found.max_rule


def report(
    pattern: Pattern,
    *,
    steps: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Report:
    """Raises `Undecided` only if time or memory runs out before the kind is known."""
    deadline = Deadline(timeout)
    # A long search for a repeat waits for the fate, which may rule one out.
    first = inf if pattern.grid else _QUICK_STEPS
    behaviour = behaviour_of(pattern, steps, deadline, progress, no_further=first)
    waits = behaviour.kind == "not settled" and behaviour.steps > first
    fate = fate_after(behaviour, pattern, steps, deadline.left() / (2 if waits else 1), progress)
    if waits and not _never_repeats(fate):
        behaviour = behaviour_of(pattern, steps, deadline, progress)
        if fate.kind == "unknown" and behaviour.kind != "not settled":
            fate = fate_after(behaviour, pattern, steps, deadline.left(), progress)
    # The statistics come last, so that they never take the time that the fate needs.
    return Report(pattern, with_statistics(behaviour, pattern, deadline, progress), fate)


def _never_repeats(fate: Fate) -> bool:
    apart = fate.kind == "settles" and fate.displacement is None
    return apart or fate.kind in ("gun", "puffer", "rake")


def _rounded(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")
