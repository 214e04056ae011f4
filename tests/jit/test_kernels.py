from typing import NamedTuple

import numpy as np
import pytest

from gridwright.jit import inline, kernel, leading_zeros, popcount, trailing_zeros


class Board(NamedTuple):
    cells: np.ndarray
    weights: tuple


@inline
def weighed(board, row, column):
    return board.cells[row, column] * board.weights[0] + board.weights[1]


def survey(board, word, flag, small):
    total = 0.0
    for column in range(board.cells.shape[1]):
        total += weighed(board, len(board.cells) - 1, column) * (column + 1)
    if small < 0:
        raise ValueError
    bits = popcount(word) + 100 * trailing_zeros(word) + 10_000 * leading_zeros(word)
    return np.exp(total / 1000), word, not flag, -small, bits


CELLS = np.arange(24, dtype=np.int16).reshape(4, 6)
REST = np.uint64(2**63 + 8), True, np.int8(5)


def expected(cells):
    last = ((cells[-1] * 0.5 - 3) * np.arange(1, cells.shape[1] + 1)).sum()
    return pytest.approx(np.exp(last / 1000)), 2**63 + 8, False, -5, 302


@pytest.mark.parametrize("cells", [CELLS, CELLS[::-1, 1::2]], ids=["whole", "strided"])
def test_arguments_and_results_cross_unchanged(cells):
    found = kernel(survey)(Board(cells, (0.5, -3)), *REST)
    assert found == expected(cells)
    assert [type(each) for each in found] == [float, int, bool, int, int]


def test_a_bound_call_keeps_its_arrays_and_sees_them_change():
    cells = CELLS.copy()
    call = kernel(survey).bind(Board(cells[:], (0.5, -3)), *REST)
    cells += 7
    assert call() == expected(cells)


def test_an_exception_reaches_the_caller():
    with pytest.raises(RuntimeError, match="the kernel survey failed"):
        kernel(survey)(Board(CELLS, (0.5, -3)), *REST[:2], np.int8(-1))


def test_a_kernel_that_allocates_is_refused():
    with pytest.raises(Exception, match="NRT"):
        kernel(lambda size: np.zeros(size).sum())(3)


def test_an_array_is_refused_as_a_result():
    with pytest.raises(TypeError, match="expected None, a number or a tuple"):
        kernel(lambda cells: cells)(CELLS)


def test_little_work_runs_in_python_until_there_is_machine_code(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDWRIGHT_CACHE", str(tmp_path))

    def first(board):
        return weighed(board, 0, 1)

    board = Board(CELLS, (2, 3))
    assert type(kernel(first).without_compiling(board)) is np.int16
    assert not any(tmp_path.iterdir())
    assert kernel(first)(board) == 5
    assert type(kernel(first).without_compiling(board)) is int


def test_a_part_takes_keywords_and_is_compiled_once_for_all_constants():
    from gridwright.jit import lowering

    @inline
    def scaled(number, by):
        return number * by

    before = lowering.lowered.cache_info().misses
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gridwright.jit.cache._read", lambda _: None)
        assert kernel(lambda x: scaled(x, 2) + scaled(by=30, number=x))(1) == 32
    assert lowering.lowered.cache_info().misses == before + 2
