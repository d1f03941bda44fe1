import errno
import os
import stat
from pathlib import Path

import pytest

from livebeat.drafts import drafted
from livebeat.storage.files import write_whole


@pytest.fixture
def path(tmp_path):
    (tmp_path / "song.strudel").write_text("old")
    return tmp_path / "song.strudel"


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_file_changes_only_when_its_draft_is_done(path):
    with drafted(path) as draft:
        draft.write_text("new")
        assert path.read_text() == "old"
    assert contents(path.parent) == {path.name: "new"}


def test_an_error_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError) as caught, drafted(tmp_path / "nowhere" / "a.mid") as draft:
        draft.write_text("new")
    assert caught.value.filename == str(tmp_path / "nowhere" / "a.mid")


def test_an_error_about_another_file_keeps_its_name(path):
    with pytest.raises(FileNotFoundError, match="missing"), drafted(path) as draft:
        draft.write_text("half")
        path.with_name("missing").read_text()
    assert contents(path.parent) == {path.name: "old"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_saving_keeps_a_files_mode(path):
    path.chmod(0o600)
    write_whole(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)


def test_saving_leaves_a_read_only_file_alone(path, monkeypatch):
    def refusing(self, mode="r", *arguments, **options):  # a real mode would not stop root
        if self == path.resolve() and "r" not in mode:
            raise PermissionError(errno.EACCES, "Permission denied", str(self))
        return opening(self, mode, *arguments, **options)

    opening = Path.open
    monkeypatch.setattr(Path, "open", refusing)
    with pytest.raises(PermissionError):
        write_whole(path, "new")
    assert contents(path.parent) == {path.name: "old"}
