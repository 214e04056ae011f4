"""Crossover: mending a key with parts of another that is nearly the same.

Two attempts seldom go wrong in the same place. But a wrong stretch of text rests on several holes,
and moving any one of them alone makes it worse. So they are moved together.
"""

import numpy as np

from gridwright.grille.cracking.searches.card import NO_HOLE, Card, Key
from gridwright.grille.cracking.searches.tape import Tape

_SHARED_LETTERS = 2
"""A stretch in which two keys differ ends at so many letters that both show."""
_LEAST_AGREEMENT = 0.5


def aligned(card: Card, key: Key, other: Key) -> Key:
    """`other`, turned or flipped to have as many holes as it can in common with `key`."""
    placements = card.between(other, key)[(key != NO_HOLE) & (other != NO_HOLE)]
    return card.moved(other, int(np.bincount(placements, minlength=1).argmax()))


def agreement(card: Card, key: Key, other: Key) -> float:
    """The share of holes that two keys have in common, once they are `aligned`."""
    holed = (key != NO_HOLE) | (other != NO_HOLE)
    return float(np.mean((key == aligned(card, key, other))[holed]))


def offspring(card: Card, tape: Tape, key: Key, donor: Key) -> list[Key]:
    """Copies of `key` that take the donor's holes in one stretch, or in stretches that share holes.

    A hole leaves one stretch and enters another, which is how stretches come to share it.
    """
    if agreement(card, key, donor) < _LEAST_AGREEMENT:
        return []
    donor = aligned(card, key, donor)
    stretches = _stretches(tape, key, donor)
    groups: list[frozenset[int]] = []
    for stretch in stretches:
        joined = stretch.union(*(group for group in groups if group & stretch))
        groups = [group for group in groups if not group & stretch] + [joined]
    copies = []
    for orbits in map(list, dict.fromkeys(stretches + groups)):
        copies.append(key.copy())
        copies[-1][orbits] = donor[orbits]
    return copies


def _stretches(tape: Tape, key: Key, donor: Key) -> list[frozenset[int]]:
    """For each stretch of the message in which the keys differ, the orbits that cause it."""
    same, differing = np.flatnonzero(key == donor), np.flatnonzero(key != donor)
    if not len(differing):
        return []
    shared = np.sort(tape.slots[same, key[same]], axis=None)
    slots = np.hstack([tape.slots[differing, either[differing]] for either in (key, donor)])
    places = np.searchsorted(shared, slots.ravel())
    order = np.argsort(places)
    ends = np.flatnonzero(np.diff(places[order]) >= _SHARED_LETTERS) + 1
    orbits = differing.repeat(slots.shape[1])[order]
    return list(dict.fromkeys(frozenset(part.tolist()) for part in np.split(orbits, ends)))
