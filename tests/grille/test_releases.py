"""What users made with release a0400ae. The values here were taken from it."""

import hashlib
import pickle
from itertools import product

from gridwright.grille import decrypt, encrypt, new
from tests.oracles.grille import TURNS


def test_a_seed_gives_the_same_keys_and_they_encrypt_alike():
    outputs = []
    for size in range(2, 13):
        for holes in None, 1 + size // 5:
            key = new(size, holes=holes, seed=size)
            outputs.append(str(key))
            for turn, through in product(TURNS, (False, True)):
                message = "Meet me at the mill,\nnot later."
                outputs.append(encrypt(message, key, turn=turn, read_through=through))
    assert hashlib.sha256("\n".join(outputs).encode()).hexdigest().startswith("5681e2dfddd68dd9")


def test_a_pickled_key_still_works():
    stored = (
        b"\x80\x04\x95E\x00\x00\x00\x00\x00\x00\x00\x8c\x15gridwright.grille.key\x94\x8c"
        b"\x06Grille\x94\x93\x94)\x81\x94}\x94(\x8c\x04size\x94K\x02\x8c\x05holes\x94K\x00K"
        b"\x00\x86\x94\x85\x94ub."
    )
    assert decrypt("ABCD", pickle.loads(stored)) == "ABDC"
