"""Rules, and the bounded grids that a rule's suffix names, as Life programs spell them."""

import re
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.life.rule import tables
from gridwright.life.rule.names import NAMES
from gridwright.life.rule.tables import CENTRE
from gridwright.life.topology import Grid
from gridwright.text import quote

_COUNTED = frozenset(range(9))


class Rule(NamedTuple):
    """A two-state rule on the 3×3 neighbourhood. It prints as `B3/S23`, `B2-a/S12` or the like.

    Where a count of neighbours holds only in some arrangements, its set lists those in its place,
    each as the eight neighbours in reading order: "01000010" is north and south.
    """

    birth: frozenset[int | str]
    """The numbers of live neighbours that bring an empty cell to life."""
    survival: frozenset[int | str]
    """The numbers of live neighbours that keep a live cell alive."""

    def __str__(self) -> str:
        if not self.is_totalistic:
            return tables.rulestring(self.table)
        birth, survival = ("".join(sorted(map(str, counts))) for counts in self)
        return f"B{birth}/S{survival}"

    @classmethod
    def from_table(cls, table: int) -> "Rule":
        return cls(_conditions(table), _conditions(table >> CENTRE))

    @property
    def table(self) -> int:
        """Bit n is the next state of neighbourhood n, whose bit 3 × row + column is that cell."""
        return _table(frozenset(self.birth)) | _table(frozenset(self.survival)) << CENTRE

    @property
    def is_totalistic(self) -> bool:
        """Whether the rule is outer totalistic: only the count of the eight neighbours matters."""
        return _COUNTED.issuperset(self.birth) and _COUNTED.issuperset(self.survival)

    @property
    def is_isotropic(self) -> bool:
        """Whether a turned or mirrored pattern evolves alike."""
        return self.is_totalistic or tables.is_isotropic(self.table)


@cache
def _arrangements() -> dict[int | str, int]:
    """The table of each count, and then of each arrangement, for a dead cell."""
    found: dict[int | str, int] = dict.fromkeys(range(9), 0)
    for cells in range(512):
        if not cells & CENTRE:
            picture = f"{cells:09b}"[::-1]
            found[picture[:4] + picture[5:]] = 1 << cells
            found[cells.bit_count()] |= 1 << cells
    return found


@lru_cache(maxsize=256)
def _table(conditions: frozenset[int | str]) -> int:
    return reduce(or_, map(_arrangements().__getitem__, conditions), 0)


def _conditions(table: int) -> frozenset[int | str]:
    conditions = []
    for condition, part in _arrangements().items():
        if table & part == part:
            conditions.append(condition)
            table -= part
    return frozenset(conditions)


CONWAY = Rule(frozenset({3}), frozenset({2, 3}))

# Patterns are matched without blanks and in lower case. `re` compiles each on first use.
_LIST = r"(?:[0-9]-?[aceijknqrtwyz]*)*"
_SPELLINGS = (
    rf"b(?P<birth>{_LIST})(?:[/_]?s(?P<survival>{_LIST}))?",
    rf"s(?P<survival>{_LIST})(?:[/_]?b(?P<birth>{_LIST}))?",
    rf"b(?P<birth>{_LIST})/(?P<survival>{_LIST})",
    rf"s(?P<survival>{_LIST})/(?P<birth>{_LIST})",
    rf"(?P<survival>{_LIST})/b?(?P<birth>{_LIST})",
)
_TWO_STATES = r"^g2(?=b)|^([^/]*/[^/]*)/[cg]?2(?=[hv]?$)"
_COUNTS = f"[bs]?{_LIST}"
_OTHER_FAMILIES = (
    (r"[bs]?[0-9]*/[bs]?[0-9]*/[cg]?[0-9]+[hv]?|g[0-9]+b.*", "a multi-state (Generations) rule"),
    (rf"{_COUNTS}/{_COUNTS}/[cg]?[0-9]+[hv]?", "a multi-state (Generations) rule"),
    (r".*(history|super|investigator)", "a multi-state rule"),
    (r"[bs/0-9][bs/_0-9omp-]*h", "a hexagonal rule with letters, which needs its MAP form"),
    (r"[bs/0-9][bs/_0-9xyz]*l[evio]?", "a triangular rule"),
    (r"r[0-9]+,c[0-9]+,.*|[0-9]+(,[0-9]+){4}", "a Larger than Life rule"),
    (r"w[0-9]+", "a one-dimensional (Wolfram) rule"),
    (r"(?![bs][0-9/])[a-z].*", "a named rule that is not known here"),
)
_OTHER_GRIDS = {
    "k": "a Klein bottle, which is a twisted grid",
    "c": "a cross-surface, which is a twisted grid",
    "s": "a sphere",
}
_PUNCTUATION = str.maketrans("×", "x", "'’&-_")
_MATCHED_LENGTH = 200  # Some of `_OTHER_FAMILIES` take quadratic time, and a prefix is enough.


def parse_rule(text: str) -> tuple[Rule, Grid | None]:
    """The rule that `text` spells, and the grid that its suffix names, if that is bounded.

    `B36/S23`, `b36s23`, `S23/B36`, `23/36` and `HighLife` are one rule. A rule with more states or
    neighbours, and any grid but a plane or a plain torus, raises `BadInput` with its name.
    """
    name, colon, suffix = text.partition(":")
    return _parse_name(name.strip()), _parse_grid(suffix.strip()) if colon else None


def as_rule(rule: Rule | str) -> Rule:
    """A caller's `rule` argument, where the grid is given in some other way."""
    if isinstance(rule, Rule):
        if rule == CONWAY:
            return CONWAY
        if not all(each in _arrangements() for conditions in rule for each in conditions):
            raise BadInput(f"the rule is {rule!r}, expected neighbour counts from 0 to 8")
        return Rule.from_table(rule.table)
    if not isinstance(rule, str):
        raise BadInput(f"the rule is {rule!r}, expected text such as 'B3/S23'")
    parsed, grid = parse_rule(rule)
    if grid is not None:
        raise BadInput(f"the rule names the grid '{grid}', expected only '{parsed}' here")
    return parsed


def require_bounded(rule: Rule, grid: Grid | None) -> None:
    """Refuse B0 on the open plane, where one step would bring endless cells to life."""
    if grid is None and 0 in rule.birth:
        raise BadInput(
            f"{rule} is a B0 rule, which fills an unbounded grid in one step; "
            "it runs only with dead or wrapped edges"
        )


def b0_note(rule: Rule) -> str | None:
    """Why a dish under this rule looks otherwise in Golly, if it does."""
    if 0 not in rule.birth:
        return None
    when = "every step" if rule.table >> 511 else "odd steps"
    return (
        f"{rule} is a B0 rule, and runs here as it is written; Golly swaps live and empty cells "
        f"on {when}, so its picture differs"
    )


def _parse_name(name: str) -> Rule:
    joined = "".join(name.split())
    plain = joined.lower()
    plain = NAMES.get(plain.translate(_PUNCTUATION), plain)
    if plain == "b3/s23":
        return CONWAY
    if plain.startswith("map"):
        return Rule.from_table(tables.table_of_map(joined[3:], name))
    plain = re.sub(_TWO_STATES, r"\1", plain)
    for spelling in _SPELLINGS:
        if match := re.fullmatch(spelling + "(?P<suffix>[hv]?)", plain):
            birth, survival = match["birth"] or "", match["survival"] or ""
            return Rule.from_table(tables.table_of(birth, survival, match["suffix"], name))
    if not plain.isdigit():
        for pattern, family in _OTHER_FAMILIES:
            if re.fullmatch(pattern, plain[:_MATCHED_LENGTH]):
                raise BadInput(
                    f"{quote(name)} is {family}; only two-state rules on the 3×3 neighbourhood "
                    "are run, such as B3/S23"
                )
    raise BadInput(f"found the rule {quote(name)}, expected one such as B3/S23 or 23/3")


def _parse_grid(suffix: str) -> Grid | None:
    plain = "".join(suffix.lower().split())
    if not plain:
        return None
    if match := re.fullmatch(r"([pt])([0-9]{1,18})(?:,([0-9]{1,18})?)?", plain):
        width, height = int(match[2]), int(match[3] or match[2])
        if width and height:
            return Grid("wrap" if match[1] == "t" else "dead", width, height)
        if not width and not height:
            return None
        kind = "a half-bounded grid"
    elif re.fullmatch(r"[kcs][0-9][0-9*+,-]*", plain):
        kind = _OTHER_GRIDS[plain[0]]
    elif re.fullmatch(r"t[0-9,]+[+-][0-9+,-]+", plain):
        kind = "a shifted torus, which is a twisted grid"
    else:
        raise BadInput(
            f"found the grid {quote(':' + suffix)}, expected one such as :P30,20 (dead edges) "
            "or :T30,20 (a torus)"
        )
    raise BadInput(
        f"{quote(':' + suffix)} is {kind}; only the open plane, dead edges (:P30,20) "
        "and the torus (:T30,20) are run"
    )
