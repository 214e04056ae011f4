"""What the user knows of a ciphertext, and the hypotheses that are left open."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.grille.cells import Characters
from gridwright.grille.ciphertext import Ciphertext
from gridwright.grille.conventions import Turn
from gridwright.grille.cracking.models.alphabet import fold_cells
from gridwright.grille.cracking.models.crib import crib_symbols, expecting
from gridwright.grille.cracking.models.evidence import has_random_letters
from gridwright.grille.cracking.models.model import load_models
from gridwright.grille.cracking.models.sentence import sentence_ends
from gridwright.grille.cracking.searches.annealed import families
from gridwright.grille.cracking.searches.full import FullHypothesis
from gridwright.grille.cracking.searches.hypothesis import Hypothesis, Reader, ScoredKey
from gridwright.grille.cracking.searches.partial import PartialHypothesis
from gridwright.grille.cracking.searches.read_through import ReadThroughHypothesis
from gridwright.grille.cracking.searches.tape import Way
from gridwright.grille.geometry import orbit_count
from gridwright.grille.languages import (
    CYRILLIC_LANGUAGES,
    LANGUAGES,
    USUAL_LANGUAGES,
    script_of,
    written_in,
)

_SPACED_SHARE = 0.05
"""A full square with fewer spaces than this is taken to run its words together."""


class Constraints(NamedTuple):
    readings: Sequence[Ciphertext]
    """Likeliest first, with shapes that suit the turns."""
    languages: Sequence[str]
    turns: Sequence[Turn]
    cribs: Sequence[str] = ()
    holes: int | None = None
    read_through: bool = False
    columns: bool = False
    full_only: bool = False
    """Whether to leave out partial grilles, where `holes` does not ask for one."""
    earlier_languages: Sequence[str] = ()
    """Those of earlier searches. A text must beat its shuffled letters in these too."""

    def searches(self) -> Iterator[list[Hypothesis]]:
        """The hypotheses of each search, likeliest first. Models are loaded only when needed."""
        if self.read_through:
            kinds = [self._read_through]
        elif self.holes is not None:
            kinds = [self.partial]
        elif self.full_only:
            kinds = [self._full]
        elif self.looks_like_filler(self.readings[0]):
            kinds = [self.partial, self._full]
        else:
            kinds = [self._full, self.partial]
        for kind in kinds:
            yield from filter(None, map(kind, self.readings))

    def looks_like_filler(self, reading: Ciphertext) -> bool:
        """Whether the mix of letters suits none of the languages, but random filler."""
        models = load_models(self.languages, _is_spaced(reading.cells))
        text = fold_cells(reading.cells)
        return all(has_random_letters(model, text) for model in models)

    def partial(self, reading: Ciphertext) -> list[Hypothesis]:
        """Hypotheses of a message among filler, whose spaces may part words or only pad it."""
        spaced = _is_spaced(reading.cells)
        readers = self._readers(reading, spaced)
        if any(map(str.isspace, reading.cells)):
            with suppress(BadInput):  # A crib may have too many spaces.
                readers += self._readers(reading, not spaced)
        return [
            FullHypothesis(reader, shape, ways)
            if self.holes == orbit_count(shape)
            else PartialHypothesis(reader, shape, ways, self.holes)
            for shape in reading.shapes
            if orbit_count(shape) >= (self.holes or 2)
            for reader in readers
            for ways in families(self.turns, self.columns)
        ]

    def translations(self, found: ScoredKey) -> list[ScoredKey]:
        """A key from another search, scored in each of these languages."""
        hypothesis = found.hypothesis
        readers = self._readers(hypothesis.reader.ciphertext, hypothesis.reader.model.spaced)
        return [replace(hypothesis, reader=it).scored(found.way, found.key) for it in readers]

    def _full(self, reading: Ciphertext) -> list[Hypothesis]:
        readers = self._readers(reading, _is_spaced(reading.cells))
        return [
            FullHypothesis(reader, shape, ways)
            for shape in reading.shapes
            for reader in readers
            for ways in families(self.turns, self.columns)
        ]

    def _read_through(self, reading: Ciphertext) -> list[Hypothesis]:
        readers = self._readers(reading, _is_spaced(reading.cells))
        return [
            ReadThroughHypothesis(reader, shape, (Way(turn, backwards),))
            for shape in reading.shapes
            if self.holes in (None, orbit_count(shape))
            for reader in readers
            for turn in self.turns
            if turn != "paper"
            for backwards in (False, True)
        ]

    def _readers(self, reading: Ciphertext, spaced: bool) -> list[Reader]:
        text, ends = fold_cells(reading.cells), sentence_ends(reading.cells)
        cribs = [crib_symbols(crib, text, spaced) for crib in self.cribs]
        models = load_models(self.languages, spaced)
        rivals = models + load_models(self.earlier_languages, spaced)
        return [
            Reader(reading, text, model, rivals, cribs, expecting(model, cribs), ends)
            for model in models
        ]


def languages_to_try(cells: Characters, named: str | None) -> Sequence[str]:
    """The language that is named, or the usual ones of the ciphertext's script."""
    scripts: Counter[str] = Counter()
    for cell, count in Counter(cells).items():
        if cell[0].isalpha():  # X may be the padding of any script.
            scripts[script_of(cell)] += 1 if cell in "Xx" else count
    if not scripts["LATIN"] and not scripts["CYRILLIC"]:
        raise BadInput(
            "the ciphertext has no letter of the Latin script or the Cyrillic, "
            "which the models need"
        )
    if named is None:
        return CYRILLIC_LANGUAGES if scripts["CYRILLIC"] > scripts["LATIN"] else USUAL_LANGUAGES
    if not scripts[script := written_in(named)]:
        raise BadInput(
            f"the ciphertext has no letter of the {script.title()} script, "
            f"which {LANGUAGES[named]} is written in"
        )
    return [named]


def _is_spaced(cells: Characters) -> bool:
    return sum(map(str.isspace, cells)) >= _SPACED_SHARE * len(cells)
