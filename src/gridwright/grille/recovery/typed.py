"""Recovery from a message as a person types it: in any case, with spaces, with no padding."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from gridwright.errors import BadInput, NoSolution
from gridwright.grille.cells import Characters
from gridwright.grille.cipher import PADDING
from gridwright.grille.ciphertext import Ciphertext, Spaces, lost_spaces_clause, readings
from gridwright.grille.conventions import Turn
from gridwright.grille.geometry import Shape, Size, area_of, orbit_count, shape_of
from gridwright.grille.recovery.puzzle import Text
from gridwright.grille.recovery.solver import Recovery, Solver, is_flipped, turns_to_try
from gridwright.grille.recovery.variants import cases, filled_up, without_accents
from gridwright.progress import Deadline, Note
from gridwright.text import clauses, counted, quote

_USUAL_PADDINGS = (PADDING, PADDING.lower(), " ")
# A longer text fits so many rectangles that trying them unasked would make every "no" slow.
_LONGEST_TO_FLIP = 2500


def recover_as_typed(
    message: Characters,
    text: str,
    deadline: Deadline,
    note: Note,
    *,
    turn: Turn | None,
    size: Size | None,
    spaces: Spaces | None,
    read_through: bool,
    prefix: bool,
    columns: bool,
    side_by_side: bool,
) -> tuple[Recovery, Ciphertext]:
    """A grille and the reading of `text` that it fits. The exact message is tried first.

    With no `turn`, flips are tried after the turns. Each change to the message is noted. Raises
    `NoSolution`, with any advice, or `Undecided`.
    """
    read = partial(
        readings, text, size=size, spaces=spaces, side_by_side=side_by_side, columns=columns
    )
    solver = partial(
        Solver, deadline=deadline, read_through=read_through, prefix=prefix, columns=columns
    )
    flipped = is_flipped(turn, None if size is None else shape_of(size))
    tries = [(read(flipped=flipped), solver(turns_to_try(turn, flipped=flipped)))]
    if not (turn or flipped) and len(tries[0][0][0].cells) <= _LONGEST_TO_FLIP:
        with suppress(BadInput):  # The length makes no rectangle.
            tries.append((read(flipped=True), solver(turns_to_try(None, flipped=True))))
    for possible, each in tries:
        if found := _first_fit(message, possible, each, note):
            return found
    (reading, *_), likeliest = max(tries, key=lambda tried: _is_plausible(tried[0][0]))
    *_, (wanted, cells, _) = _spellings(message, reading.cells)
    failure = likeliest.failure(wanted, cells, reading.shapes[0])
    lost = "" if size else lost_spaces_clause(text, spaces).removeprefix("; ")
    options = _advice(wanted, cells, reading.shapes[0], prefix, read_through, columns)
    raise NoSolution(clauses(str(failure), lost or reading.doubt or options))


def _is_plausible(reading: Ciphertext) -> bool:
    """Whether a failure is worth explaining in this reading. Any rectangle makes 2×2 squares."""
    return reading.by_rows or area_of(reading.shapes[0]) > 4


def _first_fit(
    message: Characters, possible: Sequence[Ciphertext], solver: Solver, note: Note
) -> tuple[Recovery, Ciphertext] | None:
    for forms, reading in product((_endings, _backwards), possible):
        for wanted, cells, changes in _spellings(message, reading.cells):
            for shape in reading.likely_shapes:
                for whole, form in forms(wanted, cells, shape, prefix=solver.prefix):
                    if recovery := solver.attempt(whole, cells, shape):
                        for remark in filter(None, [reading.remark, *changes, form]):
                            note(remark)
                        return recovery, reading
    return None


def _advice(
    message: Characters,
    cells: Characters,
    shape: Shape,
    prefix: bool,
    read_through: bool,
    columns: bool,
) -> str:
    """What might make a grille fit, if the ciphertext has the message's characters."""
    needed, on_offer = (Counter(filter(str.isalnum, text)) for text in (message, cells))
    if area_of(shape) % 2 and len(message) == len(cells):
        return "take the character in each square's centre out of the message: no hole shows it"
    if not needed <= on_offer:
        return ""
    by_columns = "" if columns else "if the paper was copied off by columns, add --columns"
    if needed == on_offer:
        through = "if the message was written into the square by rows, add --read-through"
        return clauses(by_columns, "" if read_through else through)
    goes_on = "if the message goes on or its padding is random, add --prefix"
    return clauses(by_columns, "" if prefix else goes_on)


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
    plain = without_accents(message, cells)
    if plain != (list(message), list(cells)):
        for wanted, text, folded in cases(*plain):
            yield wanted, text, [*changes, "ignored accents"] + ["ignored letter case"] * folded


def _endings(
    message: Characters, cells: Characters, shape: Shape, *, prefix: bool
) -> Iterator[tuple[Text, str]]:
    """The message alone, then with each likely padding, and a remark on that."""
    yield message, ""
    for whole in (
        filled_up(message, None, cells, shape) if prefix else _padded(message, cells, shape)
    ):
        if added := len(whole) - len(message):
            kind = ", of any kind" if prefix else f" of padding, {quote(str(whole[-1]))}"
            yield whole, f"the message is followed by {counted(added, 'character')}{kind}"


def _backwards(
    message: Characters, cells: Characters, shape: Shape, *, prefix: bool
) -> Iterator[tuple[Text, str]]:
    """The message written backwards, with its padding added before that or after."""
    remark = "the message was written backwards, so it decrypts from its end to its start"
    for whole, padding in _endings(message, cells, shape, prefix=prefix):
        yield whole[::-1], clauses(remark, padding)
    if not prefix:
        for whole, padding in _endings(message[::-1], cells, shape, prefix=False):
            if padding:
                yield whole, f"{remark}; {padding}"


def _padded(message: Characters, cells: Characters, shape: Shape) -> Iterator[Text]:
    """The message with the usual paddings, then with any other that fills a full grille."""
    for filler in _USUAL_PADDINGS:
        yield from filled_up(message, filler, cells, shape)
    missing = 4 * orbit_count(shape) * (len(cells) // area_of(shape)) - len(message)
    for filler, spare in (Counter(cells) - Counter(message)).items():
        if 0 < missing <= spare and filler not in _USUAL_PADDINGS:
            yield [*message, *[filler] * missing]
