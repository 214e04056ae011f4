"""The cache of language models. A small sample keeps the building quick."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from gridwright import progress
from gridwright.grille.cracking.models import model as models
from gridwright.grille.cracking.models import sampling


@pytest.fixture
def heard(monkeypatch, tmp_path):
    monkeypatch.setenv("GRIDWRIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sampling, "_SAMPLE_WORDS", 20_000)
    monkeypatch.setattr(models, "_loaded", {})
    messages = []
    monkeypatch.setattr(progress, "listeners", [messages.append])
    return messages


def load_as_a_new_process(language="vi"):
    models._loaded.clear()
    (model,) = models.load_models([language], spaced=False)
    return [array.tobytes() for array in (model.unigram_costs, model.automaton, *model.lexicon)]


def builds(heard):
    return sum(message.startswith("building language models (Vietnamese)") for message in heard)


def test_a_model_is_announced_and_built_once(heard):
    assert load_as_a_new_process() == load_as_a_new_process()
    assert builds(heard) == 1


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: pickle.dumps([1, 2]),
        flipped,
    ],
)
def test_a_damaged_file_is_built_again(heard, tmp_path, damage):
    whole = load_as_a_new_process()
    (file,) = (tmp_path / "cache" / "models").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert load_as_a_new_process() == whole == load_as_a_new_process()
    assert builds(heard) == 2


def test_a_sound_archive_of_something_else_is_not_taken(heard, tmp_path):
    whole = load_as_a_new_process()
    (file,) = (tmp_path / "cache" / "models").iterdir()
    with np.load(file) as archive:
        arrays = list(archive.values())
    np.savez(file, "another model", *arrays[1:])
    assert load_as_a_new_process() == whole
    assert builds(heard) == 2


def test_a_cache_that_cannot_be_written_is_done_without(heard, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert load_as_a_new_process() == load_as_a_new_process()
    assert builds(heard) == 2
    assert "set GRIDWRIGHT_CACHE" in heard[-1]


def test_builders_side_by_side_leave_one_whole_file(heard, tmp_path):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: models.load_models(["vi"], spaced=False), range(3)))
    built = builds(heard)
    load_as_a_new_process()
    assert builds(heard) == built
    assert len(list((tmp_path / "cache" / "models").iterdir())) == 1
