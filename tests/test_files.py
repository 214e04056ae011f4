import errno
import os

import pytest

from gridwright.files import replacing

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")


def write(path, data, **options):
    with replacing(path, **options) as stream:
        stream.write(data)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space")])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, fault):
    write(tmp_path / "out", b"old")
    with pytest.raises(type(fault)), replacing(tmp_path / "out") as stream:
        stream.write(b"half")
        raise fault
    assert contents(tmp_path) == {"out": b"old"}


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write(tmp_path / "missing" / "out", b"")
    assert caught.value.filename == str(tmp_path / "missing" / "out")


def test_no_different_content_is_ever_lost_to_a_backup(tmp_path):
    for data in (b"mine", b"first", b"first", b"second"):
        write(tmp_path / "out", data, backup=tmp_path / "out.bak")
    assert contents(tmp_path) == {"out": b"second", "out.bak": b"first", "out.bak.1": b"mine"}


@posix
def test_a_link_is_followed_and_permissions_are_kept(tmp_path):
    write(tmp_path / "real", b"old")
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    write(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o640
