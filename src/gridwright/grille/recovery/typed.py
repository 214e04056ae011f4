"""Recovery from a message as a person types it: in any case, with spaces, without its padding."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from gridwright.grille.cipher import PADDING
from gridwright.grille.ciphertext import Characters, Ciphertext
from gridwright.grille.key import orbit_count
from gridwright.grille.recovery.puzzle import Text
from gridwright.grille.recovery.solver import Recovery, Solver
from gridwright.grille.recovery.variants import cases, filled_up
from gridwright.progress import Note
from gridwright.text import clauses, counted, quote

_USUAL_PADDINGS = (PADDING, PADDING.lower(), " ")


def recover_as_typed(
    message: Characters, readings: Sequence[Ciphertext], solver: Solver, note: Note
) -> tuple[Recovery, Ciphertext]:
    """A grille and the reading that it fits. The exact message is tried first.

    Each change to the message is noted. Raises `NoSolution` or `Undecided`.
    """
    for forms, reading in product((_endings, _backwards), readings):
        for wanted, cells, changes in _spellings(message, reading.cells):
            for size in reading.likely_sizes:
                for whole, form in forms(wanted, cells, size, prefix=solver.prefix):
                    if recovery := solver.attempt(whole, cells, size):
                        for remark in filter(None, [reading.remark, *changes, form]):
                            note(remark)
                        return recovery, reading
    *_, (wanted, cells, _) = _spellings(message, readings[0].cells)
    raise solver.failure(wanted, cells, readings[0].sizes[0])


def advice(message: Characters, reading: Ciphertext, *, prefix: bool, read_through: bool) -> str:
    """What might make a grille fit, if the ciphertext has the message's characters."""
    needed, on_offer = (
        Counter(char.upper() for char in text if char.isalnum())
        for text in (message, reading.cells)
    )
    if reading.sizes[0] % 2 and len(message) == len(reading.cells):
        return "; take the character in each square's centre out of the message: no hole shows it"
    if needed == on_offer and not read_through:
        return "; if the message was written into the square by rows, add --read-through"
    return "; if the message goes on, add --prefix" if needed < on_offer and not prefix else ""


def _spellings(
    message: Characters, cells: Characters
) -> Iterator[tuple[Characters, Characters, list[str]]]:
    """The two texts as they are, then less and less strictly, with a remark on each change."""
    changes: list[str] = []
    absent = {char for char in set(message).difference(cells) if not char[0].isalnum()}
    kept = [char for char in message if char not in absent]
    if absent and kept:
        message = kept
        listed = ", ".join(map(quote, sorted(absent)))
        changes = [f"left out of the message what the ciphertext does not have: {listed}"]
    for wanted, text, folded in cases(message, cells):
        yield wanted, text, changes + ["ignored letter case"] * folded


def _endings(
    message: Characters, cells: Characters, size: int, *, prefix: bool
) -> Iterator[tuple[Text, str]]:
    """The message alone, then with each likely padding, and a remark on that."""
    yield message, ""
    for whole in filled_up(message, None, cells, size) if prefix else _padded(message, cells, size):
        if added := len(whole) - len(message):
            kind = ", of any kind" if prefix else f" of padding, {quote(str(whole[-1]))}"
            yield whole, f"the message is followed by {counted(added, 'character')}{kind}"


def _backwards(
    message: Characters, cells: Characters, size: int, *, prefix: bool
) -> Iterator[tuple[Text, str]]:
    """The message written backwards, with its padding added before that or after."""
    remark = "the message was written backwards, so it decrypts from its end to its start"
    for whole, padding in _endings(message, cells, size, prefix=prefix):
        yield whole[::-1], clauses(remark, padding)
    if not prefix:
        for whole, padding in _endings(message[::-1], cells, size, prefix=False):
            if padding:
                yield whole, f"{remark}; {padding}"


def _padded(message: Characters, cells: Characters, size: int) -> Iterator[Text]:
    """The message with the usual paddings, then with any other that fills a full grille."""
    for filler in _USUAL_PADDINGS:
        yield from filled_up(message, filler, cells, size)
    missing = 4 * orbit_count(size) * (len(cells) // size**2) - len(message)
    for filler, spare in (Counter(cells) - Counter(message)).items():
        if 0 < missing <= spare and filler not in _USUAL_PADDINGS:
            yield [*message, *[filler] * missing]
