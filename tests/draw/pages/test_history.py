import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.draw.pages.life.history import Cycle, Run, chosen_steps
from gridwright.errors import Undecided
from gridwright.life.dish import Dish
from gridwright.progress import Deadline
from tests.oracles.life import dish_after

SIZE = 6


def states(rows, steps):
    """Every state of the run, each as a dish's rows."""
    found = [rows]
    for _ in range(steps):
        cells = [[row >> col & 1 for col in range(SIZE)] for row in found[-1]]
        after = dish_after(cells, 1)
        found.append(tuple(sum(cell << col for col, cell in enumerate(row)) for row in after))
    return found


@given(st.tuples(*[st.integers(0, 2**SIZE - 1)] * SIZE))
def test_the_cycle_is_found_from_the_very_step_that_closes_it(rows):
    expected = states(rows, 40)
    repeats = ((expected.index(state), step) for step, state in enumerate(expected))
    cycle = next((Cycle(first, step - first) for first, step in repeats if first < step), None)
    for steps in range(len(expected)):
        run = Run(Dish(SIZE, SIZE, rows), steps, Deadline())
        assert run.cycle() == (cycle if cycle and sum(cycle) <= steps else None)
    assert run.rows_at({0, 7, 40}) == {step: expected[step] for step in (0, 7, 40)}
    if cycle:
        assert [expected[cycle.earliest(step)] for step in range(41)] == expected


@given(st.integers(0, 5000), st.integers(1, 5000), st.integers(0, 10**18), st.integers(6, 1001))
def test_a_sample_is_small_and_keeps_what_the_narration_points_to(start, period, more, most):
    cycle, steps = Cycle(start, period), start + period + more
    shown, jumps = chosen_steps(steps, cycle, most)
    assert shown == sorted(set(shown))
    assert len(shown) <= most
    assert {0, start, start + period, cycle.earliest(steps)} <= set(shown)
    assert shown[-1] == steps
    assert shown[-2 if jumps else -1] <= max(2 * (start + period), most) + 4


def test_the_search_for_the_cycle_obeys_the_deadline():
    with pytest.raises(Undecided, match="at step 0 of 50"):
        Run(Dish(3, 3, (0, 7, 0)), 50, Deadline(0)).cycle()


def test_a_short_run_keeps_every_step_and_a_long_one_is_sampled_evenly():
    assert chosen_steps(6, Cycle(0, 1), 7) == ([0, 1, 2, 3, 4, 5, 6], False)
    assert chosen_steps(100, None, 7) == ([0, 20, 40, 60, 80, 100], False)
