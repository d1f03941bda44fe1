"""Files as people save them, share links, and tags."""

import base64
import io
from fractions import Fraction
from urllib.parse import quote

import pytest

import livebeat
from livebeat import SongError
from livebeat.language.source import MAX_CHARACTERS, read_source, source_from_text
from livebeat.language.tags import read_tags

SONG = "// @title Café – “Nuit”\nsetcpm(30)\nlead: n(`0 2\n  4`).scale('C minor') // déjà\n$: s(\"bd sd\")\n"
SAVED = {
    "plain": SONG.encode(),
    "byte-order mark": SONG.encode("utf-8-sig"),
    "UTF-16": SONG.encode("utf-16"),
    "UTF-16, big end first": b"\xfe\xff" + SONG.encode("utf-16-be"),
    "Windows-1252": SONG.encode("cp1252"),
    "CRLF": SONG.replace("\n", "\r\n").encode(),
    "CR": SONG.replace("\n", "\r").encode(),
    "zero-width spaces": SONG.replace(": ", ":\u200b").encode(),
    "no-break spaces": SONG.replace(" ", "\xa0").encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_song(form, tmp_path):
    path = tmp_path / "song.strudel"
    path.write_bytes(SAVED[form])
    song = livebeat.load(path)
    assert song.events(0, 2) == livebeat.loads(SONG).events(0, 2)
    assert song.tags.title == "Café – “Nuit”"


def test_utf_8_is_never_taken_for_another_encoding(tmp_path):
    text = "// € coding: cp1252\n" + SONG * 20
    (tmp_path / "song").write_text(text, "utf-8")
    assert read_source(tmp_path / "song").text == text


def test_a_share_link_holds_its_song():
    link = "https://strudel.cc/#" + quote(base64.b64encode(SONG.encode()), safe="")
    assert livebeat.load(link).source.text == livebeat.loads(link + "\n").source.text == SONG
    assert livebeat.loads(f"<{link[:70]}\n {link[70:]}>\n").source.text == SONG


def test_a_link_that_is_cut_short_says_so():
    with pytest.raises(SongError, match="link cut short"):
        livebeat.load("https://strudel.cc/#" + base64.b64encode(b'setcpm(30)\ns("bd sd hh")').decode()[:24])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\\rtf1\\ansi s("bd")}', "1:1: this file is rich text"),
        ("<!DOCTYPE html>\n<html></html>", "1:1: this file is a web page"),
        ('Here is a beat:\n\n```js\ns("bd")\n```', "3:1: this ``` is Markdown"),
    ],
)
def test_another_format_is_named(text, message):
    with pytest.raises(SongError, match=message):
        livebeat.loads(text)


@pytest.mark.parametrize(
    ("comment", "title"), [('"Owls" (a sketch)', "Owls"), ('"Owls" - take 2', "Owls"), ('"bd sd".fast(2)', None)]
)
def test_a_quoted_first_comment_is_the_title(comment, title):
    assert read_tags(source_from_text(f"// {comment}")).title == title


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("https://strudel.cc/?abc123", "holds no code"),
        ("https://example.org/song.js", "save the song as a file"),
        ("https://strudel.cc/#abcde", "damaged"),
        ("no such file.strudel", "cannot read"),
        (".", "cannot read"),
    ],
)
def test_what_cannot_be_read_says_why(name, message):
    with pytest.raises(SongError, match=message):
        livebeat.load(name)


@pytest.mark.parametrize(
    ("data", "message"),
    [(bytes(range(256)), "not a text file"), (b" " * 5 * MAX_CHARACTERS, "limit")],
    ids=["binary", "long"],
)
def test_a_file_that_is_no_song_is_refused(data, message, tmp_path):
    (tmp_path / "song").write_bytes(data)
    with pytest.raises(SongError, match=message):
        livebeat.load(tmp_path / "song")


def test_tags():
    text = """// "Night Bus" @by Ann
    // words @by Bo @license CC0
    /* @cycles 64   about two minutes
     * @beats 14/3 @play lead, drums */
    // turn the @cycles up
    s('// @title not a tag')"""
    tags = read_tags(source_from_text(text))
    assert (tags.title, tags.by, tags.license) == ("Night Bus", "Ann, Bo", "CC0")
    assert (tags.cycles, tags.beats, tags.play) == (64, Fraction(14, 3), ("lead", "drums"))


def test_a_tag_of_one_digit_leaves_shared_bytes_alone():
    assert read_tags(source_from_text("// @beats 4")).beats == 4
    assert io.BytesIO(bytes(3)).read(1)[0] == 0


def test_lanes_are_mini_notation():
    song = livebeat.loads('// @lanes 1@2 [3 4] <1 9>  placed by hand\ns("bd")')
    assert [(event.begin, event.value) for event in song.lane_events(0, 1)] == [(0, 1), (0.5, 3), (0.625, 4), (0.75, 1)]
    with pytest.raises(SongError, match="1:24: a lane is a whole number"):
        song.lane_events(1, 2)


@pytest.mark.parametrize("tag", ["cycles many", "cycles 0", "cycles 1e9", "beats 1/0", "beats -4", "lanes [1 2"])
def test_a_bad_tag_is_an_error_at_its_value(tag):
    with pytest.raises(SongError) as caught:
        livebeat.loads(f'\n// @{tag}\ns("bd")')
    assert (caught.value.line, caught.value.column) == (2, tag.index(" ") + 6)
