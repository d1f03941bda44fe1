import base64
import errno
import os

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from livebeat import folders
from livebeat.language.errors import SongError
from livebeat.language.source import source_from_text
from livebeat.storage.songs import find_song, keep_song, pasted_song, song_files

LINK = "https://strudel.cc/#" + base64.b64encode(b's("cp")').decode()


@pytest.fixture(autouse=True)
def built_in(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "PATTERNS", tmp_path)
    (tmp_path / "night-bus.strudel").write_text('s("bd")')


def write(name, text=""):
    path = folders.songs() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_the_list_has_song_files_and_nothing_else():
    for name in ("b.js", "A.strudel", "set/c.v2.TXT", ".hidden.strudel", ".git/x.js", "kick.wav", "d.strudel/e.wav"):
        write(name)
    (folders.songs() / "gone.strudel").symlink_to("nowhere")
    listed = [(file.name, file.built_in) for file in song_files()]
    assert listed == [("night-bus", True), ("A", False), ("b", False), ("set/c.v2", False)]


def test_a_song_is_found_by_name_path_or_link():
    path = write("set/mine.js", 's("hh")')
    texts = [find_song(text).text for text in ("Night-Bus", "night-bus.strudel", "set/mine", str(path), LINK)]
    assert texts == ['s("bd")', 's("bd")', 's("hh")', 's("hh")', 's("cp")']


@pytest.mark.parametrize(
    ("text", "hint"), [("nite-bus", "did you mean 'night-bus'"), ("x" * 999, "livebeat songs"), ("a\0", "no such")]
)
def test_an_unknown_song_gets_a_hint(text, hint):
    with pytest.raises(SongError, match=hint):
        find_song(text)


def test_a_paste_is_a_link_or_code():
    assert pasted_song(f" {LINK}\n").text == 's("cp")'
    assert pasted_song(f'// {LINK}\r\ns("bd")').text == f'// {LINK}\ns("bd")'


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.text(st.characters(exclude_categories=["Cs"])))
@example("../../escape")
@example("C:\\a;b\"c'\x1b[2J")
@example("𠀀" * 200)
def test_keeping_overwrites_nothing_and_stays_in_the_folder(title):
    sources = [source_from_text(f"// @title {title}\n// {take}") for take in range(2)]
    paths = [keep_song(source) for source in sources]
    assert [path.read_bytes().decode() for path in paths] == [source.text for source in sources]
    assert all(path.parent == folders.songs() and path.stem.replace("-", "").isalnum() for path in paths)


@pytest.mark.parametrize(
    ("title", "stem"), [("Café Noir!", "café-noir"), ("NUL", "my-nul"), ("Night Bus", "my-night-bus")]
)
def test_a_kept_song_is_named_after_its_title(title, stem):
    assert keep_song(source_from_text(f"// @title {title}")).name == f"{stem}.strudel"


def test_a_song_that_cannot_be_written_leaves_no_stump(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        keep_song(source_from_text('s("bd")'))
    assert list(folders.songs().iterdir()) == []


def test_a_song_is_found_without_its_suffix_or_by_its_title(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("work")
    monkeypatch.chdir(folder)
    (folder / "mine.strudel").write_text("here")
    (folder / "mine").mkdir()
    assert [find_song(text).text for text in ("mine", "Night Bus")] == ["here", 's("bd")']
    with pytest.raises(SongError, match="is a folder"):
        find_song(str(folder))
