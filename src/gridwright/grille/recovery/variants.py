"""What a typed message may stand for: itself in another case, without accents, or padded.

Each amount of padding cuts the message into other quarters, so each is a puzzle of its own.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from gridwright.grille.conventions import Convention
from gridwright.grille.geometry import Shape, area_of, orbit_count
from gridwright.grille.recovery.propagation import earliest
from gridwright.grille.recovery.puzzle import Label, Text, pose
from gridwright.language import N_
from gridwright.progress import Deadline

# Python looks at this many cells before the sieve is loaded: all that a contest's page can need.
_PLAIN_WORK = 1_200_000
# Letters that Unicode does not split into a plain letter and a mark.
_PLAIN = dict(zip("łŁøØđĐıßẞæÆœŒ", [*"lLoOdDi", "ss", "SS", "ae", "AE", "oe", "OE"], strict=True))
_PADDING = N_("while padding the message with spaces")


def cases(
    message: Sequence[str], cells: Sequence[str]
) -> Iterator[tuple[Sequence[str], Sequence[str], bool]]:
    """The two texts as they are, then in capitals if that differs; and whether case was ignored."""
    yield message, cells, False
    capitals = {char: _capital(char) for char in {*message, *cells}}
    if len(set(capitals.values())) < len(capitals):
        yield [capitals[char] for char in message], [capitals[char] for char in cells], True


def _capital(char: str) -> str:
    """One form for all cases of a letter, which is no longer than the letter: ß stays ß."""
    forms = (char.lower().upper(), char.lower(), char)
    return next(form for form in forms if len(form) == len(char))


def without_accents(message: Sequence[str], cells: Sequence[str]) -> tuple[list[str], list[str]]:
    """The two texts in plain letters. The message's œ or ß becomes two, if no cell has it."""
    plain = {char: _unaccented(char) for char in {*message, *cells}}
    on_offer = set(map(_capital, set(cells)))
    spelt = {
        char: list(_PLAIN[char]) if char in _PLAIN and _capital(char) not in on_offer else [bare]
        for char, bare in plain.items()
    }
    return [letter for char in message for letter in spelt[char]], [plain[char] for char in cells]


def _unaccented(char: str) -> str:
    parts = unicodedata.normalize("NFD", char)
    kept = parts[0] + "".join(part for part in parts[1:] if not unicodedata.combining(part))
    return unicodedata.normalize("NFC", kept)


def hole_counts(message: Text, padding: str | None, cells: Text, shape: Shape) -> range:
    """How many holes can show `message` and as much `padding` as `cells` has. None pads freely."""
    for_each_hole = 4 * len(cells) // area_of(shape)
    longest = len(cells)
    if padding is not None:
        longest = len(message) + cells.count(padding) - message.count(padding)
    most = min(longest // for_each_hole, orbit_count(shape))
    return range(-(-len(message) // for_each_hole), most + 1)


def filled_up(message: Text, padding: str | None, cells: Text, shape: Shape) -> Iterator[Text]:
    """`message` padded for the most holes that the ciphertext allows, then for the fewest."""
    counts = hole_counts(message, padding, cells, shape)
    for holes in dict.fromkeys([*counts[-1:], *counts[:1]]):
        yield [*message, *[padding] * (4 * holes * len(cells) // area_of(shape) - len(message))]


def further_spaces(message: str, square: str, size: int, deadline: Deadline) -> Iterator[str]:
    """`message` with more and more groups of four spaces, where its holes can then lie in order.

    The paper turns. A large page allows thousands of paddings, and nearly all fail this test. Past
    one hole for each character of the message, some hole would show only spaces and is needless.
    """
    counts = hole_counts(message, " ", square, (size, size))
    counts = range(counts.start + 1, min(counts.stop, len(message) + 1))
    if not counts or Counter(message) - Counter(square):
        return
    padded = message.ljust(4 * counts[-1])
    (chain,) = pose("", square, Convention("paper", (size, size))).chains
    on_offer = set(chain.labels)
    sieve, work = None, 0
    for count in counts:
        deadline.check(_PADDING)
        if sieve and sieve.rules_out(count):
            continue
        if not all(tuple(padded[hole : 4 * count : count]) in on_offer for hole in range(count)):
            continue
        needs: list[Label] = [tuple(padded[hole : 4 * count : count]) for hole in range(count)]
        if len(earliest(chain._replace(needs=needs))) == count:
            yield padded[: 4 * count]
        work += len(square)
        if sieve is None and work > _PLAIN_WORK:
            from gridwright.grille.recovery.sieve import Sieve

            sieve = Sieve(padded, square, size)
