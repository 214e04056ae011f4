"""Language models, built from wordfreq on first use and kept in a disposable cache."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from gridwright import progress
from gridwright.cores import usable_cores
from gridwright.files import cache_folder, replacing
from gridwright.grille.cracking.models.ngrams import Automaton, train, unigram_costs
from gridwright.grille.cracking.models.sampling import sample
from gridwright.grille.cracking.models.vocabulary import vocabulary
from gridwright.grille.cracking.models.word_classes import word_classes
from gridwright.grille.cracking.models.words import Lexicon, build_lexicon
from gridwright.grille.languages import LANGUAGES

_EDITION = 3
"""Part of every file's name. Raise it with any change to what `_build` or a table gives."""
_COMMON_CONTEXT = 60
_MOST_BUILDERS = 3  # Each takes some 150 MB.


class Model(NamedTuple):
    """A language written with its spaces, or without them."""

    language: str
    spaced: bool
    unigram_costs: NDArray[np.float64]
    """By symbol: its cost in bits when nothing is known of its neighbours."""
    automaton: Automaton
    lexicon: Lexicon


_loaded: dict[str, Model] = {}


def load_models(languages: Sequence[str], spaced: bool) -> list[Model]:
    """A model for each language: from memory, from the cache, or built now and announced."""
    paths = {language: _path(language, spaced) for language in languages}
    for language, path in paths.items():
        if path not in _loaded and (model := _read(path, language, spaced)):
            _loaded[path] = model
    missing = [language for language, path in paths.items() if path not in _loaded]
    if missing:
        names = ", ".join(LANGUAGES[language] for language in missing)
        progress.announce(f"building language models ({names}); later runs load them from a cache")
        builders = ThreadPoolExecutor(min(usable_cores(), _MOST_BUILDERS))
        with progress.waiting("building language models"), builders:
            for model in builders.map(partial(_build, spaced=spaced), missing):
                _loaded[paths[model.language]] = model
    failure = None
    for language in missing:
        try:
            _write(paths[language], _loaded[paths[language]])
        except OSError as error:
            failure = error
    if failure is not None:
        progress.announce(
            f"could not keep the models in {cache_folder()} ({failure.strerror}); "
            "set GRIDWRIGHT_CACHE to a folder that can be written"
        )
    return [_loaded[path] for path in paths.values()]


def _build(language: str, spaced: bool) -> Model:
    known, classes = vocabulary(language, spaced), word_classes(language)
    text = sample(known, classes, spaced)
    automaton = train(text, _COMMON_CONTEXT)
    return Model(language, spaced, unigram_costs(text), automaton, build_lexicon(known, classes))


def _path(language: str, spaced: bool) -> str:
    return os.path.join(cache_folder(), "models", f"{_name(language, spaced)}.npz")


def _name(language: str, spaced: bool) -> str:
    return f"{language}-{'spaced' if spaced else 'unspaced'}-{_EDITION}"


def _write(path: str, model: Model) -> None:
    """Two processes may do this at once: each puts a whole file, and the same one, in place."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with replacing(path) as stream:
        name = _name(model.language, model.spaced)
        np.savez(stream, name, model.unigram_costs, model.automaton, *model.lexicon)


def _read(path: str, language: str, spaced: bool) -> Model | None:
    """The model in a file, unless it is absent, another model's, or fails its checksums."""
    # A damaged archive raises errors of a dozen types, and the cure for all is to build anew.
    with suppress(Exception), ZipFile(path) as archive:
        members = map(archive.read, archive.namelist())  # Read whole, so that each is checked.
        name, costs, automaton, *lexicon = (np.load(BytesIO(member)) for member in members)
        if name == _name(language, spaced):
            return Model(language, spaced, costs, automaton, Lexicon(*lexicon))
    return None
