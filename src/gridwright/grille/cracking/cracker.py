"""`crack`: from a pasted ciphertext, through one search after another, to candidates."""

import numpy as np

from gridwright.errors import BadInput, Undecided
from gridwright.grille.cipher import decipher
from gridwright.grille.ciphertext import Ciphertext, Spaces, readings
from gridwright.grille.conventions import TURNS, Turn, checked_turn
from gridwright.grille.cracking.constraints import Brief, languages_to_try
from gridwright.grille.cracking.limits import DEFAULT_TIMEOUT, LARGEST_SIZE, MOST_CELLS
from gridwright.grille.cracking.results import CLOSE, Candidate, Cracking
from gridwright.grille.cracking.schedule import Outcome, Search
from gridwright.grille.cracking.searches.hypothesis import Attempt, Find, Theory, ranked
from gridwright.grille.cracking.searches.partial import shows_filler
from gridwright.grille.cracking.searches.tape import grille_of
from gridwright.grille.cracking.spacing import with_spaces
from gridwright.grille.cracking.verdict import doubt, is_convincing, reads_as_it_stands
from gridwright.grille.key import checked_holes, orbit_count
from gridwright.grille.languages import language_code
from gridwright.progress import Deadline, Note, Progress

_FEWEST_CANDIDATES, _MOST_CLOSE_CANDIDATES = 4, 8
_TOO_LITTLE = (
    "the letters are mixed as random filler is; if they hide a message, it has too few holes "
    "to be told from luck, or is in another language"
)


def crack(
    ciphertext: str,
    *,
    size: int | None = None,
    turn: Turn | None = None,
    language: str | None = None,
    crib: str | None = None,
    spaces: Spaces | None = None,
    holes: int | None = None,
    read_through: bool = False,
    seed: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
    note: Note | None = None,
) -> Cracking:
    """Find the grille, full or partial, and the message behind one or more squares of ciphertext.

    Whatever is not given is searched for, but for `read_through`. Without a `language`, English,
    German, French, Romanian and Hungarian are tried or, in Cyrillic, Russian, Ukrainian and
    Bulgarian. `crib` is a word known to be in the message. The same `seed` gives the same result.
    If `timeout` seconds of search end before anything convincing is found, raises `Undecided`;
    building models and compiling kernels, on first use, does not count.
    """
    language = None if language is None else language_code(language)
    turns = TURNS if turn is None else [checked_turn(turn)]
    searcher = _Searcher(_generator(seed), Deadline(timeout).timeout, progress)
    possible = _within_limits(readings(ciphertext, size=size, spaces=spaces), note)
    if holes is not None:
        holes = checked_holes(holes, max(max(reading.sizes) for reading in possible))
    if read_through:
        _check_read_through(possible, turn, holes)
    brief = Brief(languages_to_try(possible[0].cells, language), turns, crib, holes, read_through)
    outcome = searcher.best_outcome(brief, possible)
    if outcome is None:
        raise Undecided(
            f"the time limit of {timeout:g} s ran out before anything convincing was found"
        )
    return _result(outcome, brief, note)


class _Searcher:
    """Runs searches that share one time limit."""

    def __init__(
        self, random: np.random.Generator, seconds: float, progress: Progress | None
    ) -> None:
        self._random = random
        self._seconds = seconds
        self._progress = progress

    def best_outcome(self, brief: Brief, possible: list[Ciphertext]) -> Outcome | None:
        """The first that is convincing, or else the likeliest. None if the time ran out."""
        outcomes = []
        for theories in brief.searches(possible):
            outcomes.append(outcome := self._run(theories))
            if outcome.finds and is_convincing(outcome.finds[0]):
                return self._without_filler(brief, outcome)
            if not outcome.finished:
                return None
        lucky = [outcome for outcome in outcomes if outcome.finds[0].score > 0]
        return max(lucky, key=_best_score, default=outcomes[0])

    def _without_filler(self, brief: Brief, outcome: Outcome) -> Outcome:
        """A full key also reads a nearly full grille's page, with filler strewn among the words."""
        best = outcome.finds[0]
        attempt = Attempt(0, int(self._random.integers(1 << 62)), np.zeros(1, np.uint8))
        if brief.holes is not None or not outcome.finished or not shows_filler(best, attempt):
            return outcome
        reader = best.theory.reader
        theories = brief.partial(reader.ciphertext._replace(sizes=(best.theory.size,)))
        sparser = self._run([theory for theory in theories if theory.is_like(best.theory)])
        if sparser.finds and _best_score(sparser) > best.score:
            return sparser
        return outcome._replace(finished=sparser.finished, settled=False)

    def _run(self, theories: list[Theory]) -> Outcome:
        search = Search(theories, self._random)
        deadline = Deadline(self._seconds)
        outcome = search.run(deadline, self._progress)
        self._seconds = deadline.left()
        return outcome


def _best_score(outcome: Outcome) -> float:
    return outcome.finds[0].score


def _check_read_through(possible: list[Ciphertext], turn: Turn | None, holes: int | None) -> None:
    kind = "a ciphertext that was read through the holes is cracked only"
    if turn == "paper":
        raise BadInput(f"{kind} for the turns clockwise and counterclockwise")
    if holes not in {None, *(orbit_count(size) for reading in possible for size in reading.sizes)}:
        raise BadInput(f"{kind} for a full grille, and none that fits has {holes} holes")


def _generator(seed: int | None) -> np.random.Generator:
    if seed is not None and not hasattr(seed, "__index__"):
        raise BadInput(f"the seed is {seed!r}, expected a whole number")
    return np.random.default_rng(None if seed is None else abs(seed))


def _within_limits(possible: list[Ciphertext], note: Note | None) -> list[Ciphertext]:
    """The readings, without the sizes that are too large."""
    likeliest = possible[0]
    if len(likeliest.cells) > MOST_CELLS:
        raise BadInput(
            f"the ciphertext has {len(likeliest.cells)} characters, more than the limit of "
            f"{MOST_CELLS}; its first few squares are enough to find the key"
        )
    if min(likeliest.sizes) > LARGEST_SIZE:
        side = min(likeliest.sizes)
        raise BadInput(
            f"the square is {side}×{side}, larger than the limit of {LARGEST_SIZE}×{LARGEST_SIZE}"
        )
    if max(likeliest.sizes) > LARGEST_SIZE and note is not None:
        note(f"sizes above {LARGEST_SIZE}×{LARGEST_SIZE} fit this length, but are not tried")
    return [
        reading._replace(sizes=sizes)
        for reading in possible
        if (sizes := tuple(size for size in reading.sizes if size <= LARGEST_SIZE))
    ]


def _result(outcome: Outcome, brief: Brief, note: Note | None) -> Cracking:
    best = outcome.finds[0]
    convincing = is_convincing(best)
    reason = _why_unconfirmed(outcome) if convincing else None
    reading = best.theory.reader.ciphertext
    remarks = {
        reading.remark: bool(reading.remark),
        f"this is language, but it is not confirmed as the whole message: {reason}": bool(reason),
        "the crib is not in the best candidate": not best.has_crib,
        "the text reads as language as it stands, forwards or backwards": reads_as_it_stands(best),
        _TOO_LITTLE: not convincing and brief.looks_like_filler(reading),
    }
    for remark, holds in remarks.items():
        if holds and note is not None:
            note(remark)
    candidates = tuple(map(_candidate, _worth_showing(outcome.finds)))
    return Cracking(convincing, candidates, confirmed=convincing and not reason)


def _why_unconfirmed(outcome: Outcome) -> str | None:
    if not outcome.finished:
        return "the time ran out first, and some holes may be wrong"
    if not outcome.settled:
        return "the search did not settle on one key"
    return doubt(outcome.finds)


def _worth_showing(finds: list[Find]) -> list[Find]:
    """The best find, those close behind it, and its other starts: a reader may know better."""
    best, theory = finds[0], finds[0].theory
    close = [find for find in finds[:_MOST_CLOSE_CANDIDATES] if find.score > best.score - CLOSE]
    if theory.squares == 1 and not theory.is_paper:
        close += [theory.find(best.way, key) for key in theory.starts(best.key[None, :])]
    chosen = ranked(close + finds[:_FEWEST_CANDIDATES])
    return [find for find in chosen if find.has_crib or not best.has_crib]


def _candidate(find: Find) -> Candidate:
    theory = find.theory
    reading, model = theory.reader.ciphertext, theory.reader.model
    turn, backwards = find.way
    grille = grille_of(find.key, theory.size)
    cells = [reading.cells[index] for index in theory.order(find.way, find.key).tolist()]
    return Candidate(
        plaintext=decipher(reading.cells, grille, turn, read_through=theory.read_through),
        spaced=with_spaces(cells, model),
        reversed=backwards,
        grille=grille,
        turn=turn,
        language=model.language,
        score=round(find.score, 1),
        spaces=reading.spaces,
        centre=theory.centre,
    )
