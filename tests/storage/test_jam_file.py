import pytest

from livebeat import folders
from livebeat.language.source import Source, read_source
from livebeat.storage.autosave import Autosave
from livebeat.storage.jam_file import JamFile
from livebeat.storage.songs import keep_song, song_files
from tests.waiting import wait_until


@pytest.fixture
def path(tmp_path):
    (tmp_path / "groove.strudel").write_text("first")
    return tmp_path / "groove.strudel"


def polled(file, text):
    return file.poll(text, 0) or file.poll(text, 1)


def texts(folder):
    return sorted(path.read_text() for path in folder.glob("*.strudel"))


def test_a_save_by_rename_is_taken_up_once(path):
    file = JamFile(read_source(path), print)
    assert polled(file, "first") is None
    path.with_suffix(".tmp").write_text("second")
    path.unlink()
    assert polled(file, "first") is None
    path.with_suffix(".tmp").rename(path)
    assert (polled(file, "first"), polled(file, "second"), texts(path.parent)) == ("second", None, ["second"])


def test_a_file_that_is_emptied_on_its_way_to_being_written_is_not_taken_up(path):
    file = JamFile(read_source(path), print)
    path.write_text("")
    assert file.poll("first", 0) is None
    path.write_text("second")
    assert (file.poll("first", 1), file.poll("first", 2)) == (None, "second")


def test_an_outside_change_loses_no_inside_one(path):
    file = JamFile(read_source(path), print)
    path.write_text("outside")
    assert (polled(file, "inside"), texts(path.parent)) == ("outside", ["inside", "outside"])


def test_a_save_overwrites_no_outside_change(path):
    file = JamFile(read_source(path), print)
    path.write_text("outside")
    file.save("inside")
    assert (path.read_text(), texts(path.parent)) == ("outside", ["inside", "outside"])


def test_saving_twice_lists_the_jam_once(path):
    file = JamFile(read_source(path), print)
    file.save("second")
    file.save("third")
    assert (texts(path.parent), texts(folders.songs()), polled(file, "third")) == (["third"], ["third"], None)


def test_each_jam_on_a_file_saves_to_the_same_copy(path):
    for text in ("second", "third"):
        JamFile(read_source(path), print).save(text)
    assert texts(folders.songs()) == ["third"]


def test_another_song_under_the_files_name_leaves_the_old_copy(path):
    JamFile(read_source(path), print).save("old")
    path.write_text("new")
    JamFile(read_source(path), print).save("newer")
    assert texts(folders.songs()) == ["newer", "old"]


def test_a_file_that_was_copied_from_the_song_list_leaves_its_original(path):
    keep_song(read_source(path))
    JamFile(read_source(path), print).save("remix")
    assert texts(folders.songs()) == ["first", "remix"]


def test_a_remix_leaves_the_built_in_song_alone():
    source = read_source(song_files()[0].path)
    JamFile(source, print).save("remix")
    assert (read_source(source.path), texts(folders.songs())) == (source, ["remix"])


def test_a_save_that_fails_says_so(home):
    (home / "data").write_text("not a folder")
    messages = []
    assert JamFile(Source(""), messages.append).save("text") is None
    assert "cannot be saved" in messages[0]


def test_a_killed_jam_is_offered_back_once_and_kept_for_good(home):
    Autosave(print).keep("work")
    wait_until(lambda: Autosave(print).left_over)
    second = Autosave(print)
    assert second.left_over.text == "work"
    second.keep("more")
    second.close()
    assert (Autosave(print).left_over, texts(home / "data" / "jams")) == (None, ["more", "work"])
