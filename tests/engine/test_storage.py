import os
import time
from pathlib import Path

import pytest

from pcru_studio.engine.errors import FileError, LimitError
from pcru_studio.engine.storage import read_bytes, read_text, write_text


def test_text_loses_its_mark_and_carriage_returns(tmp_path):
    (path := tmp_path / "a").write_bytes("\ufeffé\r\nb\rc".encode())
    assert read_text(path, 100) == "é\nb\nc"


def test_faults_in_reading_are_named(tmp_path):
    (path := tmp_path / "a").write_bytes(b"a\n\xe9")
    with pytest.raises(FileError, match="line 2 is not UTF-8"):
        read_text(path, 3)
    with pytest.raises(LimitError):
        read_bytes(path, 2)
    for wrong in [tmp_path, tmp_path / "absent"]:
        with pytest.raises(FileError, match="cannot be read"):
            read_bytes(wrong, 2)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_text(path := tmp_path / "a", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        write_text(path, "new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_places_that_cannot_be_written_are_named(tmp_path):
    for wrong in [tmp_path, tmp_path / "absent" / "a"]:
        with pytest.raises(FileError, match="cannot be written"):
            write_text(wrong, "a")


@pytest.mark.skipif(os.name == "nt", reason="needs links and file modes")
def test_a_write_follows_a_link_and_keeps_the_mode(tmp_path):
    (path := tmp_path / "a").write_text("old")
    path.chmod(0o640)
    (link := tmp_path / "link").symlink_to(path)
    write_text(link, "new")
    assert (path.read_text(), path.stat().st_mode & 0o777, link.is_symlink()) == (
        "new",
        0o640,
        True,
    )


@pytest.mark.parametrize("refusals", [2, 99])
def test_a_file_that_another_program_holds(tmp_path, monkeypatch, refusals):
    write_text(path := tmp_path / "a", "old")
    replace, tries = Path.replace, []

    def held(temporary, target):
        tries.append(target)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        return replace(temporary, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    if refusals == 2:
        write_text(path, "new")
    else:
        with pytest.raises(FileError, match="another program has the file open"):
            write_text(path, "new")
    assert path.read_text() == ("new" if refusals == 2 else "old")
    assert list(tmp_path.iterdir()) == [path]
