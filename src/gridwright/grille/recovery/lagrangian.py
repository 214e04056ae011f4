"""Lagrangian relaxation of the rule of one hole to an orbit. It can prove that there is no grille.

Without that rule a chain is easy: dynamic programming weighs all of its placements at once. So the
rule is replaced by multipliers. A placement weighs exp(-cost), and an orbit's multiplier rises
while the placements put more than one hole in it on average. With two chains, each also pays for
a cell as far as it uses that cell more than the other chain does.
"""

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.recovery.propagation import SEARCHING, Remainder
from gridwright.grille.recovery.slots import Ints, Slots
from gridwright.jit import kernel
from gridwright.progress import Deadline

Floats = NDArray[np.float64]

# With longer steps the multipliers oscillate.
_STEP_LENGTH = 0.25
# Costs further apart give weights whose ratio is past the range of a float.
_WIDEST_COSTS = 650.0
# Smaller probabilities are dropped before they become subnormal, and slow.
_NEGLIGIBLE = 1e-100
_STEPS_BETWEEN_PROOFS = 10


class Relaxation:
    """Each step is linear in the number of candidates. Tested against listing all placements."""

    def __init__(self, remainder: Remainder) -> None:
        self._hole_count = remainder.hole_count
        slots = Slots(remainder)
        self._chains, self._orbits_to_spare = slots.chains, slots.orbits_to_spare
        self._scratch = np.empty(max(len(chain.spots) for chain in self._chains))
        self._usage = np.zeros((len(self._chains), len(slots.cells)))

    def refutes(self, steps: int, deadline: Deadline) -> bool:
        """Whether that many gradient steps find multipliers which prove that there is no grille.

        They climb the concave dual function, with Nesterov's momentum. It is unbounded if not
        even a mixture of placements keeps to one hole in each orbit.
        """
        costs = earlier = np.zeros_like(self._usage)
        for step in range(steps):
            deadline.check(SEARCHING)
            ahead = costs + step / (step + 3) * (costs - earlier)
            self._marginals(ahead)
            earlier, costs = costs, self._stepped(ahead)
            if step % _STEPS_BETWEEN_PROOFS == 0 and self._is_certificate(costs):
                return True
            if np.ptp(costs) > _WIDEST_COSTS:
                break
        return False

    def _marginals(self, costs: Floats) -> None:
        # Every placement has as many holes, so a cost common to all slots changes nothing.
        weights = np.exp((costs.min() - costs).clip(-_WIDEST_COSTS))
        for index, chain in enumerate(self._chains):
            forward_backward(*chain, weights[index], self._scratch, self._usage[index])

    def _stepped(self, costs: Floats) -> Floats:
        """A slot costs its orbit's multiplier and its own; the chains' own add up to zero."""
        shared, usage = costs.mean(axis=0), self._usage.mean(axis=0)
        own = costs - shared + _STEP_LENGTH * (self._usage - usage)
        shared += _STEP_LENGTH * (usage.reshape(-1, 4).sum(axis=1) - 1).repeat(4)
        stepped: Floats = own + (shared.clip(0) if self._orbits_to_spare else shared)
        return stepped

    def _is_certificate(self, costs: Floats) -> bool:
        """Whether the cheapest placements cost more than any holes in distinct orbits can.

        If there is a grille, no costs can make this true. They are rounded to whole numbers,
        so that every sum is exact.
        """
        whole = np.rint(costs * 1024)
        pairs = zip(self._chains, whole, strict=True)
        least = sum(viterbi(*chain, own, self._scratch) for chain, own in pairs)
        dearest = np.sort(whole.sum(axis=0).reshape(-1, 4).max(axis=1))
        return bool(least > dearest[-self._hole_count :].sum())


@kernel
def forward_backward(
    starts: Ints, spots: Ints, slots: Ints, weights: Floats, marginals: Floats, usage: Floats
) -> None:
    """Fill in the probability of each candidate and each slot, over all placements in order.

    A placement's chance is in proportion to the product of its slots' weights. The sums are kept
    as ratios, because they pass the range of a float.
    """
    holes = len(starts) - 1
    # Backwards, `marginals` gets the chance that a hole which has come to a candidate passes it by.
    for hole in range(holes - 1, -1, -1):
        end = starts[hole + 1]
        later = starts[min(hole + 2, holes)] - 1
        # All ways to put this hole further on, over all ways to put the next one after this spot.
        further = 0.0
        for own in range(end - 1, starts[hole] - 1, -1):
            while later >= end and spots[later] > spots[own]:
                further *= marginals[later]
                later -= 1
            here = weights[slots[own]]
            marginals[own] = further / (further + here)
            further += here

    usage[:] = 0.0
    for hole in range(holes):
        start = starts[hole]
        earlier = starts[max(hole - 1, 0)]
        # The chance that the hole before is placed by now, and this one is not.
        waiting = 1.0 if hole == 0 else 0.0
        for own in range(start, starts[hole + 1]):
            while earlier < start and spots[earlier] < spots[own]:
                waiting += marginals[earlier]
                earlier += 1
            passing = marginals[own]
            marginals[own] = waiting * (1 - passing)
            usage[slots[own]] += marginals[own]
            waiting = waiting * passing if waiting > _NEGLIGIBLE else 0.0


@kernel
def viterbi(starts: Ints, spots: Ints, slots: Ints, costs: Floats, paid: Floats) -> float:
    """The least sum of slot costs over all placements in order. `paid` is scratch space."""
    holes = len(starts) - 1
    least = np.inf
    for hole in range(holes):
        start = starts[hole]
        earlier = starts[max(hole - 1, 0)]
        before = 0.0 if hole == 0 else np.inf
        least = np.inf
        for own in range(start, starts[hole + 1]):
            while earlier < start and spots[earlier] < spots[own]:
                before = min(before, paid[earlier])
                earlier += 1
            paid[own] = before + costs[slots[own]]
            least = min(least, paid[own])
    return least
