"""`crack`: from a pasted ciphertext, through one search after another, to candidates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gridwright.errors import BadInput, Undecided
from gridwright.grille.cipher import decipher
from gridwright.grille.ciphertext import Spaces
from gridwright.grille.conventions import Turn
from gridwright.grille.cracking.constraints import Constraints
from gridwright.grille.cracking.plan import Widening, plan_for
from gridwright.grille.cracking.results import CLOSE, DEFAULT_TIMEOUT, Candidate, Cracking
from gridwright.grille.cracking.schedule import Outcome, Search
from gridwright.grille.cracking.searches.hypothesis import Attempt, Hypothesis, ScoredKey, ranked
from gridwright.grille.cracking.searches.partial import PartialHypothesis
from gridwright.grille.cracking.spacing import with_spaces
from gridwright.grille.cracking.verdict import may_be_foreign, reads_as_it_stands
from gridwright.grille.geometry import Size
from gridwright.progress import Deadline, Note, Progress
from gridwright.text import clauses

_FURTHER_LEAD = 3.0
"""Bits by which a further search must beat the earlier ones, as it has more chances of luck."""
_FEWEST_CANDIDATES, _MOST_CLOSE_CANDIDATES = 4, 8
_TOO_LITTLE = (
    "the letters are mixed as random filler is; if they hide a message, it has too few holes "
    "to be told from luck, or is in another language"
)


def crack(
    ciphertext: str,
    *,
    size: Size | None = None,
    turn: Turn | None = None,
    language: str | None = None,
    crib: str | Sequence[str] | None = None,
    spaces: Spaces | None = None,
    holes: int | None = None,
    read_through: bool = False,
    seed: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
    note: Note | None = None,
) -> Cracking:
    """Find the grille, full or partial, and the message behind one or more sheets of ciphertext.

    Whatever is not given is searched for, but for `read_through`. Without a `language`, English,
    German, French, Romanian and Hungarian are tried or, in Cyrillic, Russian, Ukrainian and
    Bulgarian. If nothing is confirmed, the search goes on to columns, flipped cards and five more
    languages. `crib` is a word known to be in the message, or a list of them. The same `seed` gives
    the same result. If `timeout` seconds end the first search before anything convincing is found,
    raises `Undecided`; building models and compiling kernels, on first use, does not count.
    """
    note = note or _ignore
    searcher = _Searcher(_generator(seed), Deadline(timeout).timeout, progress or _ignore)
    plan = plan_for(ciphertext, size, turn, language, crib, spaces, holes, read_through, note)
    first = searcher.best_outcome(plan.first)
    if not first.finished and not first.convincing:
        raise Undecided(
            f"the time limit of {timeout:g} s ran out before anything convincing was found"
        )
    outcome, tried = searcher.look_further(first, plan.further)
    for remark in filter(None, [*_remarks(outcome, plan.first), tried]):
        note(remark)
    candidates = tuple(map(_candidate, _worth_showing(outcome.keys)))
    return Cracking(outcome.convincing, candidates, outcome.confirmed)


@dataclass
class _Searcher:
    """Runs searches that share one time limit."""

    random: np.random.Generator
    seconds: float
    progress: Progress

    def best_outcome(self, constraints: Constraints, rival: ScoredKey | None = None) -> Outcome:
        """The first that is convincing or runs out of time, or else the likeliest."""
        outcomes = []
        for hypotheses in constraints.searches():
            outcomes.append(outcome := self._run(hypotheses, rival))
            if outcome.convincing:
                return self._without_filler(constraints, outcome)
            if not outcome.finished:
                return outcome
        lucky = [outcome for outcome in outcomes if outcome.keys[0].merit > 0]
        return max(lucky, key=lambda it: it.keys[0].merit, default=outcomes[0])

    def look_further(self, best: Outcome, widenings: list[Widening]) -> tuple[Outcome, str]:
        """The best outcome, once one is confirmed or all is tried, and a remark on the trying."""
        if _is_final(best, widenings) or not best.finished or reads_as_it_stands(best.keys[0]):
            return best, ""
        tried, cut_short = [], ""
        for name, constraints in widenings:
            rival = best.keys[0] if best.convincing else None
            # Partial grilles take many times longer, so they are tried only where one has shown.
            full_only = rival is None or rival.hypothesis.fills_the_page
            outcome = self.best_outcome(constraints._replace(full_only=full_only), rival)
            if outcome.convincing and outcome.keys[0].merit > best.keys[0].merit + _FURTHER_LEAD:
                best = replace(outcome, keys=ranked(outcome.keys + best.keys))
            if not outcome.finished:
                cut_short = f"the time ran out while trying {name}"
                break
            tried.append(name)
            if _is_final(best, widenings):
                break
        also = f"also tried: {'; '.join(dict.fromkeys(tried))}" if tried else ""
        return best, clauses(also, cut_short)

    def _without_filler(self, constraints: Constraints, outcome: Outcome) -> Outcome:
        """A full key also reads a nearly full grille's page, with filler strewn among the words."""
        best = outcome.keys[0]
        attempt = Attempt(0, int(self.random.integers(1 << 62)), np.zeros(1, np.uint8))
        full = best.hypothesis
        if constraints.holes is not None or not outcome.finished or not full.has_spare_hole(best):
            return outcome
        reader = full.reader
        if not PartialHypothesis(reader, full.shape, (best.way,)).beats_full_key(best, attempt):
            return outcome
        hypotheses = constraints.partial(reader.ciphertext._replace(shapes=(full.shape,)))
        sparser = self._run([hypothesis for hypothesis in hypotheses if hypothesis.is_like(full)])
        if sparser.keys and sparser.keys[0].merit > best.merit:
            return sparser
        return replace(outcome, finished=sparser.finished, settled=False)

    def _run(self, hypotheses: list[Hypothesis], rival: ScoredKey | None = None) -> Outcome:
        search = Search(hypotheses, self.random, rival)
        deadline = Deadline(self.seconds)
        outcome = search.run(deadline, self.progress)
        self.seconds = deadline.left()
        return outcome


def _is_final(outcome: Outcome, widenings: list[Widening]) -> bool:
    """Whether it is confirmed, and its key reads no better in a language that is still to come."""
    if not outcome.confirmed:
        return False
    best = outcome.keys[0]
    foreign = next((it for _, it in widenings if it.earlier_languages), None)
    if foreign is None or not may_be_foreign(best):
        return True
    return all(it.merit <= best.merit + _FURTHER_LEAD for it in foreign.translations(best))


def _ignore(*_: object) -> None:
    pass


def _generator(seed: int | None) -> np.random.Generator:
    if seed is not None and not hasattr(seed, "__index__"):
        raise BadInput(f"the seed is {seed!r}, expected a whole number")
    return np.random.default_rng(None if seed is None else abs(seed))


def _remarks(outcome: Outcome, constraints: Constraints) -> Iterator[str]:
    best = outcome.keys[0]
    reading = best.hypothesis.reader.ciphertext
    yield reading.remark
    if outcome.convincing and outcome.objection:
        yield f"this is language, but it is not confirmed as the whole message: {outcome.objection}"
    if not best.has_cribs:
        yield f"{'a' if len(constraints.cribs) > 1 else 'the'} crib is not in the best candidate"
    if reads_as_it_stands(best):
        yield "the text reads as language as it stands, forwards or backwards"
    if not outcome.convincing and constraints.looks_like_filler(reading):
        yield _TOO_LITTLE


def _worth_showing(keys: list[ScoredKey]) -> list[ScoredKey]:
    """The best key, those close behind it, and its other starts: a reader may know better."""
    best, hypothesis = keys[0], keys[0].hypothesis
    close = [found for found in keys[:_MOST_CLOSE_CANDIDATES] if found.merit > best.merit - CLOSE]
    if hypothesis.sheets == 1 and not hypothesis.is_paper:
        close += [hypothesis.scored(best.way, key) for key in hypothesis.starts(best.key[None, :])]
    chosen = ranked(close + keys[:_FEWEST_CANDIDATES])
    kept = (found for found in chosen if found.has_cribs or not best.has_cribs)
    return sorted(kept, key=lambda found: -found.score)


def _candidate(found: ScoredKey) -> Candidate:
    hypothesis = found.hypothesis
    reading, model = hypothesis.reader.ciphertext, hypothesis.reader.model
    turn, backwards, columns = found.way
    grille = hypothesis.card.grille(found.key)
    cells = [reading.cells[index] for index in hypothesis.order(found.way, found.key).tolist()]
    return Candidate(
        plaintext=decipher(
            reading.cells, grille, turn, read_through=hypothesis.read_through, columns=columns
        ),
        spaced=with_spaces(cells, model),
        reversed=backwards,
        grille=grille,
        turn=turn,
        language=model.language,
        score=round(found.score, 1),
        spaces=reading.spaces,
        centre=hypothesis.centre,
        columns=columns,
        side_by_side=reading.side_by_side,
    )
