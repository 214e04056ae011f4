"""A search's checkpoint: its census as JSON, with the format's version.

Batches are added in order, so a census is all that is needed to go on. Users keep these files, so
every later release must read version 1.
"""

import json
import os
from dataclasses import asdict
from typing import Any, TypeVar

from gridwright.errors import BadInput, in_file
from gridwright.files import StrPath, replacing
from gridwright.life.rule import Rule, as_rule
from gridwright.life.searches.soups.search import Census, Find, Search
from gridwright.life.soups import parse_soup_name
from gridwright.life.symmetries import as_symmetry
from gridwright.text import short

VERSION = 1

_LARGEST_FILE = 1 << 30
_ADVICE = "restore a copy of it, or name a new file"

Value = TypeVar("Value")


def as_json(census: Census) -> dict[str, Any]:
    """The object that `life search --json` prints."""
    return {**vars(census), "rule": str(census.rule), "objects": [*map(asdict, census.objects)]}


def save(path: StrPath, census: Census) -> None:
    with replacing(path) as stream:
        stream.write(json.dumps({"version": VERSION, **as_json(census)}).encode() + b"\n")
        stream.flush()
        os.fsync(stream.fileno())  # Or a power cut could leave an empty file.


def resume(
    path: StrPath, soups: int, seed: int | None, rule: Rule | str | None, symmetry: str | None
) -> Search:
    """The search that the file holds. Each setting that is not None must be the file's."""
    given = {
        "seed": seed,
        "rule": None if rule is None else as_rule(rule),
        "symmetry": None if symmetry is None else as_symmetry(symmetry),
    }
    with open(path, "rb") as stream, in_file(os.fspath(path)):
        census = _parsed(stream.read(_LARGEST_FILE))
        for name, value in given.items():
            if value is not None and value != (saved := getattr(census, name)):
                raise BadInput(
                    f"its {name} is {saved}, not {value}; leave out --{name}, or name a new file"
                )
        if census.soups > soups:
            raise BadInput(
                f"it already has {short(census.soups)} soups; give --soups at least that"
            )
        return Search.resumed(soups, census)


def _parsed(data: bytes) -> Census:
    try:
        saved = json.loads(data)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"expected a checkpoint's JSON; {_ADVICE}", error.lineno, error.colno
        ) from None
    except (ValueError, RecursionError):
        raise BadInput(f"expected a checkpoint's JSON; {_ADVICE}") from None
    if (version := _field(saved, "version", int)) != VERSION:
        raise BadInput(f"its version is {short(version)}, and this Gridwright reads only {VERSION}")
    census = Census(
        soups=_field(saved, "soups", int),
        seed=_field(saved, "seed", int),
        rule=as_rule(_field(saved, "rule", str)),
        symmetry=as_symmetry(_field(saved, "symmetry", str)),
        objects=tuple(map(_find, _field(saved, "objects", list))),
        unsettled=tuple(_field(saved, "unsettled", list)),
        growing=tuple(_field(saved, "growing", list)),
    )
    _check(census)
    return census


def _find(saved: Any) -> Find:
    count, soup = _field(saved, "count", int), _field(saved, "soup", str)
    code = None if saved.get("apgcode", "") is None else _field(saved, "apgcode", str)
    return Find(code, None, count, soup)  # The name follows from the code.


def _field(saved: Any, key: str, kind: type[Value]) -> Value:
    value = saved.get(key) if isinstance(saved, dict) else None
    if type(value) is not kind:
        raise _damaged(f'"{key}" is missing or of the wrong type')
    return value


def _check(census: Census) -> None:
    """Refuse what no search could have written."""
    if census.soups < 0 or any(find.count < 1 for find in census.objects):
        raise _damaged("a count is too small")
    if len({find.apgcode for find in census.objects}) < len(census.objects):
        raise _damaged("an object is listed twice")
    for soup in (*census.unsettled, *census.growing, *(find.soup for find in census.objects)):
        parts = parse_soup_name(soup) if isinstance(soup, str) else None
        if not parts or parts[::2] != (census.seed, census.symmetry) or parts[1] >= census.soups:
            raise _damaged("it names a soup that is not among its own")
    if not set(census.growing) <= set(census.unsettled):
        raise _damaged("a growing soup is not among the unsettled")


def _damaged(fault: str) -> BadInput:
    return BadInput(f"not a whole checkpoint: {fault}; {_ADVICE}")
