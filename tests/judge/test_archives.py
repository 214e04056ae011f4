import os
import stat
import tempfile
import unicodedata
import zipfile
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gridwright.errors import BadInput
from gridwright.judge.archives import Quota, unpack
from tests.judge.marking.classes import zipped


def unpacked(scratch, data, quota=None):
    """Each file's bytes, or the reason why it has none. Nothing may appear beside the folder."""
    folder = scratch / "a" / "b" / "out"
    folder.mkdir(parents=True)
    (scratch / "in.zip").write_bytes(data)
    faults = unpack(scratch / "in.zip", folder, quota or Quota.overall())
    made = [path for path in scratch.rglob("*") if not path.is_dir() and path.name != "in.zip"]
    assert not any(path.is_symlink() for path in made)
    return {
        path.relative_to(folder).as_posix(): faults.get(path) or path.read_bytes() for path in made
    }


WORDS = st.sampled_from(["..", ".", "", "a", "A", "b.py", "C:", "nul", "é" * 200, "a b"])


@given(st.lists(st.tuples(st.lists(WORDS, max_size=3), st.sampled_from("/\\")), max_size=6))
def test_every_entry_lands_inside_the_folder_and_none_replaces_another(paths):
    files = {mark.join([*words, "a"]): b"%d" % at for at, (words, mark) in enumerate(paths)}
    with tempfile.TemporaryDirectory() as scratch:
        assert sorted(unpacked(Path(scratch), zipped(files)).values()) == sorted(files.values())


@example(221, b"\x01")  # An entry seems to start before the file does.
@given(st.integers(0, 400), st.binary(min_size=1, max_size=4))
def test_damage_anywhere_is_reported_and_never_misread(at, noise):
    files = {"ana.py": b"print(1)\n" * 9, "ion.py": b"print(2)\n" * 9}
    data = bytearray(zipped(files))
    at %= len(data)
    data[at : at + len(noise)] = noise
    with tempfile.TemporaryDirectory() as scratch:
        try:
            found = unpacked(Path(scratch), bytes(data))
        except BadInput:
            return
    assert all(isinstance(item, str) or item in files.values() for item in found.values())


@pytest.mark.parametrize("encoding", ["utf-8", "cp852"])
def test_names_with_no_utf8_flag_are_read_as_macos_or_windows_wrote_them(tmp_path, encoding):
    name = "Győző Ăş.py".encode(encoding)
    data = zipped({"x" * len(name): ""}).replace(b"x" * len(name), name)
    assert [unicodedata.normalize("NFC", name) for name in unpacked(tmp_path, data)] == [
        "Győző Ăş.py"
    ]


def test_an_entry_that_cannot_be_read_costs_only_itself(tmp_path):
    link, packed = zipfile.ZipInfo("link.py"), zipfile.ZipInfo("packed.py")
    link.external_attr, packed.compress_type = stat.S_IFLNK << 16, zipfile.ZIP_BZIP2
    with zipfile.ZipFile(tmp_path / "made", "w") as archive:
        for entry in link, packed, "secret.py", "fine.py":
            archive.writestr(entry, "text")
        archive.writestr("damaged.py", "before")
        archive.getinfo("secret.py").flag_bits |= 1
    data = (tmp_path / "made").read_bytes().replace(b"before", b"after!")
    os.remove(tmp_path / "made")
    assert unpacked(tmp_path, data) == {
        "link.py": "it is a link, not a file",
        "packed.py": "it is packed by an unusual method; zip it with the default settings",
        "secret.py": "it needs a password",
        "damaged.py": "it is damaged",
        "fine.py": b"text",
    }


@pytest.mark.parametrize(
    ("quota", "message"),
    [(Quota(1, 9), "1 MB"), (Quota(9, 1), "limit of 1 file"), (Quota(9, 9, Quota(1, 9)), "1 MB")],
)
def test_an_archive_past_its_quota_is_refused_before_anything_is_written(tmp_path, quota, message):
    with pytest.raises(BadInput, match=message):
        unpacked(tmp_path, zipped({"a": bytes(1 << 20), "b": "b"}), quota)
    assert not os.listdir(tmp_path / "a" / "b" / "out")
