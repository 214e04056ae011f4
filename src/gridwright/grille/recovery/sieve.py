"""A compiled test that a padded message's holes cannot lie in order, for `variants`.

A label is hashed to a byte, and each byte has a bit for every cell. Labels that share a byte can
only let more through. A test takes a few nanoseconds for each hole that finds a cell.
"""

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.geometry import TURNING
from gridwright.jit import kernel, trailing_zeros

_HASHES = 256


class Sieve:
    def __init__(self, padded: str, text: str, size: int) -> None:
        codes = np.frombuffer((padded + text).encode("utf-32-le", "surrogatepass"), "<u4")
        alphabet, ranks = np.unique(codes, return_inverse=True)
        # Four letters give every label a byte of its own; past that an odd base mixes best.
        self._base = 4 if len(alphabet) <= 4 else len(alphabet) | 1
        self._message = ranks[: len(padded)].astype(np.uint8)
        hashes = np.zeros(len(text), np.int64)
        square = ranks[len(padded) :].tolist()
        for view in (position.view(square, (size, size)) for position in TURNING):
            hashes = (hashes * self._base + np.array(view)) % _HASHES
        cells = np.arange(len(text))
        self._bits = np.zeros((len(text) // 64 + 1, _HASHES), np.int64)
        np.bitwise_or.at(self._bits, (cells // 64, hashes), 1 << cells % 64)

    def rules_out(self, count: int) -> bool:
        return not lie_in_order(self._message, count, self._base, self._bits)


@kernel
def lie_in_order(
    message: NDArray[np.uint8], count: int, base: int, bits: NDArray[np.int64]
) -> bool:
    """Whether each of `count` holes finds a cell with its hash after that of the hole before."""
    word, ahead = 0, -1
    for hole in range(count):
        need = 0
        for quarter in range(4):
            need = need * base + message[quarter * count + hole]
        need &= _HASHES - 1
        found = bits[word, need] & ahead
        while not found:
            word += 1
            if word == len(bits):
                return False
            found = bits[word, need]
        ahead = -2 << trailing_zeros(found)
    return True
