"""A cache of live universes, so that `p = p.advance(1)` in a loop does not restart the engine.

Patterns stay plain values: a universe is *taken* from here, so only one caller ever has it, and any
other starts a new one from the pattern's cells. Only the latest few small universes are kept, and
none outlives its pattern, so a list of results holds no engines.
"""

import weakref

from gridwright.life.engines.universe import Universe

_MOST_KEPT = 4
_LARGEST_KEPT = 1 << 26  # Bytes. Tiles that are larger take no longer to lay out than to copy.

# By the owner's identity, oldest first. Each use of the dict is one atomic call, so needs no lock.
_kept: dict[int, tuple[weakref.ref[object], Universe]] = {}


def keep(owner: object, universe: Universe) -> None:
    if universe.nbytes > _LARGEST_KEPT:
        return
    key, drop = id(owner), _kept.pop
    _kept[key] = weakref.ref(owner, lambda _: drop(key, None)), universe
    if len(_kept) > _MOST_KEPT:
        for old in list(_kept.copy())[:-_MOST_KEPT]:
            drop(old, None)


def has(owner: object) -> bool:
    return id(owner) in _kept


def drop_all() -> None:
    _kept.clear()


def take(owner: object) -> Universe | None:
    """The universe that was kept for `owner`, if it is still here."""
    entry = _kept.pop(id(owner), None)
    return entry and entry[1]
