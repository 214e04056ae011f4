"""The kernels of belief propagation. `portfolio` sets them up and runs them.

The factors are the chains and the orbits. A *sweep* is one direction of the forward-backward
algorithm along a chain. At each cell it has the chain's exact odds that the cell is a hole, given
the weights of all others, and it renews the cell's weight from its orbit before going on.

The *slots* are the cells, four to an orbit, so that a slot's mates are `slot ^ 1` to `slot ^ 3`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.recovery.belief import LANES
from gridwright.grille.recovery.belief.lanes import Lanes, Rows, load, spread, store
from gridwright.jit import inline, kernel

Indices = NDArray[np.uint32]

BLOCK = 16
"""Spots between two checkpoints, at which a sweep rescales its sums."""
NOISES = 1024
# Sums are kept above this, or their products would be subnormal and a sweep several times slower.
_LEAST_SUM = 1e-140

# The rates below trade speed of convergence for dead ends; `benchmarks/sablon_uneven.py` set them.
_WIDEST_ODDS, _LARGEST_CHANGE, _TINY = 1e8, 20.0, 1e-300
_QUIET_SWEEPS, _SWEEPS_BETWEEN_DENSITIES = 10, 4
# Reinforcement grows by up to `_PACE` in a sweep. Noise and the multipliers' step grow with it.
_PACE, _MAX_STRENGTH = 0.2, 15.0
_NOISE_SHARE, _MULTIPLIER_SHARE = 0.16, 0.1
_MULTIPLIER_FADING, _DENSITY_FADING, _GAUGE_PULL = 0.03, 0.08, 0.15
_NEARLY_VALID, _UNLIKELY = 4.0, 0.02


class Tuning(NamedTuple):
    """How a lane searches. The kernel has these as the first rows of `State.controls`."""

    min_strength: float
    """The least reinforcement."""
    noise: float
    target_ratio: float
    """The target ratio of belief variance to constraint violation."""
    learning: float
    """How fast the densities move. Below 1, they stay positive."""
    softness: float
    """The probability that a factor is wrong, which keeps beliefs away from 0 and 1."""


MIN_STRENGTH, NOISE, TARGET_RATIO, LEARNING, SOFTNESS = range(5)
# `VACANCY` is the odds for an orbit with no hole, which are 0 if the grille is full.
REINFORCEMENT, VACANCY, VIOLATION, VARIANCE = range(5, 9)


class Trellis(NamedTuple):
    """A chain's candidates, by spot. Only the spots that have one are counted."""

    starts: Indices
    """Spot s has the candidates from `starts[s]` up to `starts[s + 1]`."""
    holes: Indices
    slots: Indices
    fewest: Indices
    """For each checkpoint, the fewest holes that can lie before it."""
    marks: Indices
    """For each checkpoint, where its sums start in `Messages.marked`, from the fewest holes up."""


class Messages(NamedTuple):
    """What one sweep of a chain leaves for the next, which goes the other way."""

    passed: Rows
    """For each candidate, the sum over the placements of the holes on the side swept from."""
    marked: Rows
    odds: Rows
    """For each slot, the chain's odds for a hole there."""
    rival_odds: Rows
    """Those of the other chain, or ones."""
    from_orbit: Rows
    """For each slot, its orbit's odds for a hole there."""
    weights: Rows


class Decoding(NamedTuple):
    scores: NDArray[np.float64]
    """For each number of holes."""
    improved: NDArray[np.bool_]
    """For each candidate."""
    chosen: NDArray[np.int64]
    """For each orbit, the slot of its hole, or -1."""


class State(NamedTuple):
    sums: Rows
    """For each number of holes, the weight of all ways in which a sweep can have come to it."""
    to_orbit: Rows
    """For each slot, its message to the orbit's factor, as odds."""
    beliefs: Rows
    orbit_penalties: Rows
    """For each orbit, a factor that falls while it is overused: exp(-multiplier)."""
    densities: Rows
    tallies: Rows
    """For each zone, the holes believed to be in it; then for each, those its density expects."""
    controls: Rows
    decoding: Decoding


class Page(NamedTuple):
    spare: bool
    """Whether there are more orbits than holes."""
    zones: Indices
    """For each slot."""
    nearness: NDArray[np.float64]
    """For each pair of zones."""
    noises: Rows


@kernel
def iterate(
    trellises: tuple[Trellis, ...],
    messages: tuple[Messages, ...],
    state: State,
    page: Page,
    first: int,
    last: int,
    seed: int,
) -> bool:
    """Run the sweeps from `first` up to `last`, or until `state.decoding.chosen` is a grille."""
    for step in range(first, last):
        for chain in range(len(trellises)):
            seed = sweep(trellises[chain], messages[chain], state, page, step, seed)
        if not step:
            continue
        _steer(state, page, step)
        if step % _SWEEPS_BETWEEN_DENSITIES == 0:
            _learn_densities(state, page)
        holes = len(state.sums) - 1
        for lane in range(LANES):
            if (
                state.controls[VIOLATION, lane] < _NEARLY_VALID
                and state.controls[VARIANCE, lane] < holes / 4 + 1
                and _decode(trellises[0], state, lane)
                and _spells(trellises[-1], state.decoding.chosen, holes)
            ):
                return True
    return False


@kernel
def sweep(
    trellis: Trellis, messages: Messages, state: State, page: Page, step: int, seed: int
) -> int:
    """Go along a chain, backwards on even steps. Step 0 renews nothing. Returns the next seed."""
    starts, holes, slots, _, _ = trellis
    sums, passed, weights = state.sums, messages.passed, messages.weights
    back, spots, blocks = 1 - step % 2, len(slots), len(trellis.fewest) - 1
    gauge = _gauge(weights, slots)
    store(state.controls, VACANCY, load(state.controls, VACANCY) / gauge)
    sums[:] = 0.0
    store(sums, back * (len(sums) - 1), spread(1.0))
    for done in range(blocks + 1):
        block = blocks - done if back else done
        total = _checkpoint(trellis, messages.marked, sums, block)
        start, end = max(block - back, 0) * BLOCK, min((block + 1 - back) * BLOCK, spots)
        for index in range(start, end):
            spot = start + end - 1 - index if back else index
            slot, through = np.int64(slots[spot]), spread(0.0)
            for candidate in range(starts[spot], starts[spot + 1]):
                own = load(sums, holes[candidate] + back)
                through += own * load(passed, candidate)
                store(passed, candidate, own)
            if step:
                seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF
                noise = load(page.noises, seed >> 16 & NOISES - 1)
                total = _renew(messages, state, page, slot, through, total, noise, gauge)
            weight = load(weights, slot)
            for candidate in range(starts[spot], starts[spot + 1]):
                onto = holes[candidate] + 1 - back
                store(sums, onto, load(sums, onto) + weight * load(passed, candidate))
    return seed


@inline
def _gauge(weights: Rows, slots: Indices) -> Lanes:
    """A factor that draws the weights towards 1, so that the sums stay in range.

    Every placement has as many holes, so the scale is free, if `VACANCY` is divided by it.
    """
    balance = spread(0.0)
    for slot in slots:
        balance += max(1.0 - load(weights, slot), -1.0)
    return 1.0 + _GAUGE_PULL / len(slots) * balance


@inline
def _checkpoint(trellis: Trellis, marked: Rows, sums: Rows, block: int) -> Lanes:
    """Store and normalise the sums. Returns the partition function, from both directions' sums."""
    start, end = trellis.marks[block], trellis.marks[block + 1]
    shift = np.int64(trellis.fewest[block]) - start
    mass, total = spread(_TINY), spread(0.0)
    for mark in range(start, end):
        own = load(sums, mark + shift)
        mass += own
        total += own * load(marked, mark)
        store(marked, mark, own)
    scale = 1.0 / mass
    for mark in range(start, end):
        store(sums, mark + shift, max(load(sums, mark + shift) * scale, _LEAST_SUM))
    return total * scale


@inline
def _renew(
    messages: Messages,
    state: State,
    page: Page,
    slot: np.int64,
    through: Lanes,
    total: Lanes,
    noise: Lanes,
    gauge: Lanes,
) -> Lanes:
    """Pass messages at a slot, and give the new `total`. `through` omits the slot's own weight."""
    to_orbit, controls = state.to_orbit, state.controls
    softness = load(controls, SOFTNESS)
    around = max(total - load(messages.weights, slot) * through, 0.0)
    odds = _within(through / (around + softness * total + _TINY), 1.0, _WIDEST_ODDS)
    strength = load(controls, REINFORCEMENT)
    field = (
        strength * load(state.beliefs, slot)
        + (load(controls, NOISE) + _NOISE_SHARE * strength) * noise
    )
    prior = _exp(field) * load(state.densities, page.zones[slot]) * load(messages.rival_odds, slot)
    claim = _within(prior * odds, 1.0, _WIDEST_ODDS)
    mates = load(to_orbit, slot ^ 1) + load(to_orbit, slot ^ 2) + load(to_orbit, slot ^ 3)
    room = 1.0 / (load(controls, VACANCY) + mates + softness * claim)
    room = _within(room, load(messages.from_orbit, slot), _LARGEST_CHANGE)
    weight = gauge * prior * room * load(state.orbit_penalties, slot >> 2)
    total = around + weight * through
    store(messages.odds, slot, odds)
    store(messages.from_orbit, slot, room)
    store(messages.weights, slot, weight)
    store(to_orbit, slot, claim)
    store(state.beliefs, slot, max(weight * through / (total + _TINY), 0.0))
    return total


@inline
def _steer(state: State, page: Page, step: int) -> None:
    """Update the multipliers, and steer the reinforcement towards the target ratio."""
    controls, orbit_penalties = state.controls, state.orbit_penalties
    strength = load(controls, REINFORCEMENT)
    variance = violation = spread(0.0)
    for orbit in range(len(orbit_penalties)):
        excess = spread(-1.0)
        for slot in range(4 * orbit, 4 * orbit + 4):
            belief = load(state.beliefs, slot)
            excess += belief
            variance += belief * (1.0 - belief)
        violation += max(excess, 0.0) if page.spare else 0.5 * max(excess, 0.0 - excess)
        fall = _MULTIPLIER_SHARE * strength * min(excess, 1.0)
        penalty = _faded(load(orbit_penalties, orbit) * _exp(0.0 - fall), _MULTIPLIER_FADING)
        store(
            orbit_penalties,
            orbit,
            min(max(penalty, 1 / _WIDEST_ODDS), 1.0 if page.spare else _WIDEST_ODDS),
        )
    store(controls, VIOLATION, violation)
    store(controls, VARIANCE, variance)
    if step > _QUIET_SWEEPS:
        lead = max((variance - load(controls, TARGET_RATIO) * violation) / (variance + 5.0), -1.0)
        strength *= 1.0 + _PACE * lead
        store(
            controls, REINFORCEMENT, min(max(strength, load(controls, MIN_STRENGTH)), _MAX_STRENGTH)
        )


@inline
def _learn_densities(state: State, page: Page) -> None:
    """A step of expectation-maximisation for a density of holes that is smooth over the page."""
    densities, tallies, zones = state.densities, state.tallies, len(state.densities)
    tallies[:] = 0.01
    for first in range(0, len(state.beliefs), 4):
        used = dense = spread(0.0)
        for slot in range(first, first + 4):
            used += load(state.beliefs, slot)
            dense += load(densities, page.zones[slot])
        used /= dense
        for slot in range(first, first + 4):
            zone = page.zones[slot]
            store(tallies, zone, load(tallies, zone) + load(state.beliefs, slot))
            store(tallies, zones + zone, load(tallies, zones + zone) + used * load(densities, zone))
    for zone in range(zones):
        believed = expected = spread(0.0)
        for other in range(zones):
            believed += page.nearness[zone, other] * load(tallies, other)
            expected += page.nearness[zone, other] * load(tallies, zones + other)
        growth = 1.0 + load(state.controls, LEARNING) * (believed / expected - 1.0)
        store(densities, zone, _faded(load(densities, zone) * growth, _DENSITY_FADING))


@inline
def _decode(trellis: Trellis, state: State, lane: int) -> bool:
    """Choose the placement with the most belief, by Viterbi. False if it uses an orbit twice."""
    starts, holes, slots, _, _ = trellis
    scores, improved, chosen = state.decoding
    scores[:] = -np.inf
    scores[0] = 0.0
    for spot in range(len(slots)):
        belief = state.beliefs[slots[spot], lane]
        if belief > _UNLIKELY:
            for candidate in range(np.int64(starts[spot + 1]) - 1, np.int64(starts[spot]) - 1, -1):
                hole = holes[candidate]
                score = scores[hole] + belief
                improved[candidate] = score > scores[hole + 1]
                scores[hole + 1] = max(score, scores[hole + 1])
    chosen[:] = -1
    placed = len(scores) - 1
    for spot in range(len(slots) - 1, -1, -1):
        slot = slots[spot]
        if state.beliefs[slot, lane] > _UNLIKELY:
            candidate = _candidate(trellis, spot, placed - 1)
            if candidate >= 0 and improved[candidate]:
                if chosen[slot >> 2] >= 0:
                    return False
                chosen[slot >> 2] = slot
                placed -= 1
    return placed == 0


@inline
def _spells(trellis: Trellis, chosen: NDArray[np.int64], holes: int) -> bool:
    """Whether the chosen slots, in the chain's order, suit its holes."""
    placed = 0
    for spot, slot in enumerate(trellis.slots):
        if chosen[slot >> 2] == slot and _candidate(trellis, spot, placed) >= 0:
            placed += 1
    return placed == holes


@inline
def _candidate(trellis: Trellis, spot: int, hole: int) -> int:
    for candidate in range(np.int64(trellis.starts[spot]), np.int64(trellis.starts[spot + 1])):
        if trellis.holes[candidate] == hole:
            return candidate
    return -1


@inline
def _exp(power: Lanes) -> Lanes:
    """exp(x) as (1 + x/4)^4. Unlike the C library's, it is the same on every platform."""
    root = 1.0 + 0.25 * power
    root *= root
    return root * root


@inline
def _within(value: Lanes, middle: Lanes, factor: float) -> Lanes:
    return min(max(value, middle * (1 / factor)), middle * factor)


@inline
def _faded(factor: Lanes, rate: float) -> Lanes:
    """`factor`, a little nearer to 1."""
    return factor * (1.0 + rate * (1.0 - factor) / (1.0 + factor))
