"""Random choices that are the same on every platform and Python version."""

import hashlib
import random
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Built on `Random.random` alone, since Python promises to keep only that sequence.

    The key is hashed first, so that a test which has become public gives away no other.
    """

    def __init__(self, key: str) -> None:
        digest = hashlib.sha256(key.encode()).digest()
        self._random = random.Random(int.from_bytes(digest, "big")).random

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + (int(self._random() * 2**53) * (high - low + 1) >> 53)

    def chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())
