"""`crack`: from a pasted ciphertext, through one search after another, to candidates."""

from dataclasses import dataclass

import numpy as np

from gridwright.errors import BadInput, Undecided
from gridwright.grille.cipher import decipher
from gridwright.grille.ciphertext import Ciphertext, Spaces, readings
from gridwright.grille.conventions import TURNS, Turn, checked_turn
from gridwright.grille.cracking.constraints import Constraints, languages_to_try
from gridwright.grille.cracking.results import CLOSE, DEFAULT_TIMEOUT, Candidate, Cracking
from gridwright.grille.cracking.schedule import Outcome, Search
from gridwright.grille.cracking.searches.hypothesis import Attempt, Hypothesis, ScoredKey, ranked
from gridwright.grille.cracking.searches.partial import PartialHypothesis
from gridwright.grille.cracking.searches.tape import grille_of
from gridwright.grille.cracking.spacing import with_spaces
from gridwright.grille.cracking.verdict import is_convincing, objection, reads_as_it_stands
from gridwright.grille.geometry import orbit_count
from gridwright.grille.key import checked_holes
from gridwright.grille.languages import language_code
from gridwright.progress import Deadline, Note, Progress

LARGEST_SIZE, MOST_CELLS = 100, 100_000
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
    searcher = _Searcher(_generator(seed), Deadline(timeout).timeout, progress or (lambda *_: None))
    possible = _within_limits(readings(ciphertext, size=size, spaces=spaces), note)
    if holes is not None:
        holes = checked_holes(holes, max(max(reading.sizes) for reading in possible))
    if read_through:
        _check_read_through(possible, turn, holes)
    languages = languages_to_try(possible[0].cells, language)
    constraints = Constraints(languages, turns, crib, holes, read_through)
    outcome = searcher.best_outcome(constraints, possible)
    if outcome is None:
        raise Undecided(
            f"the time limit of {timeout:g} s ran out before anything convincing was found"
        )
    return _result(outcome, constraints, note)


@dataclass
class _Searcher:
    """Runs searches that share one time limit."""

    random: np.random.Generator
    seconds: float
    progress: Progress

    def best_outcome(self, constraints: Constraints, possible: list[Ciphertext]) -> Outcome | None:
        """The first that is convincing, or else the likeliest. None if the time ran out."""
        outcomes = []
        for hypotheses in constraints.searches(possible):
            outcomes.append(outcome := self._run(hypotheses))
            if outcome.keys and is_convincing(outcome.keys[0]):
                return self._without_filler(constraints, outcome)
            if not outcome.finished:
                return None
        lucky = [outcome for outcome in outcomes if outcome.keys[0].merit > 0]
        return max(lucky, key=lambda it: it.keys[0].merit, default=outcomes[0])

    def _without_filler(self, constraints: Constraints, outcome: Outcome) -> Outcome:
        """A full key also reads a nearly full grille's page, with filler strewn among the words."""
        best = outcome.keys[0]
        attempt = Attempt(0, int(self.random.integers(1 << 62)), np.zeros(1, np.uint8))
        full = best.hypothesis
        if constraints.holes is not None or not outcome.finished or not full.has_spare_hole(best):
            return outcome
        reader = full.reader
        if not PartialHypothesis(reader, full.size, (best.way,)).beats_full_key(best, attempt):
            return outcome
        hypotheses = constraints.partial(
            reader.ciphertext._replace(shapes=((full.size, full.size),))
        )
        sparser = self._run([hypothesis for hypothesis in hypotheses if hypothesis.is_like(full)])
        if sparser.keys and sparser.keys[0].merit > best.merit:
            return sparser
        return outcome._replace(finished=sparser.finished, settled=False)

    def _run(self, hypotheses: list[Hypothesis]) -> Outcome:
        search = Search(hypotheses, self.random)
        deadline = Deadline(self.seconds)
        outcome = search.run(deadline, self.progress)
        self.seconds = deadline.left()
        return outcome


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
        reading._replace(shapes=tuple(zip(sizes, sizes, strict=True)))
        for reading in possible
        if (sizes := tuple(size for size in reading.sizes if size <= LARGEST_SIZE))
    ]


def _result(outcome: Outcome, constraints: Constraints, note: Note | None) -> Cracking:
    best = outcome.keys[0]
    convincing = is_convincing(best)
    reason = _why_unconfirmed(outcome) if convincing else None
    reading = best.hypothesis.reader.ciphertext
    remarks = {
        reading.remark: bool(reading.remark),
        f"this is language, but it is not confirmed as the whole message: {reason}": bool(reason),
        "the crib is not in the best candidate": not best.has_crib,
        "the text reads as language as it stands, forwards or backwards": reads_as_it_stands(best),
        _TOO_LITTLE: not convincing and constraints.looks_like_filler(reading),
    }
    for remark, holds in remarks.items():
        if holds and note is not None:
            note(remark)
    candidates = tuple(map(_candidate, _worth_showing(outcome.keys)))
    return Cracking(convincing, candidates, confirmed=convincing and not reason)


def _why_unconfirmed(outcome: Outcome) -> str | None:
    if not outcome.finished:
        return "the time ran out first, and some holes may be wrong"
    if not outcome.settled:
        return "the search did not settle on one key"
    return objection(outcome.keys)


def _worth_showing(keys: list[ScoredKey]) -> list[ScoredKey]:
    """The best key, those close behind it, and its other starts: a reader may know better."""
    best, hypothesis = keys[0], keys[0].hypothesis
    close = [found for found in keys[:_MOST_CLOSE_CANDIDATES] if found.merit > best.merit - CLOSE]
    if hypothesis.squares == 1 and not hypothesis.is_paper:
        close += [hypothesis.scored(best.way, key) for key in hypothesis.starts(best.key[None, :])]
    chosen = ranked(close + keys[:_FEWEST_CANDIDATES])
    kept = (found for found in chosen if found.has_crib or not best.has_crib)
    return sorted(kept, key=lambda found: -found.score)


def _candidate(found: ScoredKey) -> Candidate:
    hypothesis = found.hypothesis
    reading, model = hypothesis.reader.ciphertext, hypothesis.reader.model
    turn, backwards = found.way
    grille = grille_of(found.key, hypothesis.size)
    cells = [reading.cells[index] for index in hypothesis.order(found.way, found.key).tolist()]
    return Candidate(
        plaintext=decipher(reading.cells, grille, turn, read_through=hypothesis.read_through),
        spaced=with_spaces(cells, model),
        reversed=backwards,
        grille=grille,
        turn=turn,
        language=model.language,
        score=round(found.score, 1),
        spaces=reading.spaces,
        centre=hypothesis.centre,
    )
