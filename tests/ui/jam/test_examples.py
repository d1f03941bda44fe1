"""The opening groove, the lesson and the manual's examples play, with nothing to warn of."""

import re
from pathlib import Path

import pytest

from livebeat.language.entries import Entries
from livebeat.language.song import evaluate
from livebeat.language.source import Source
from livebeat.stage import jam_jobs
from livebeat.terminal.repl import COMMANDS
from livebeat.ui.jam import lesson

MANUAL = (Path(__file__).parents[3] / "docs" / "jamming.md").read_text(encoding="utf-8")
SONGS = [lesson.groove(), *(step.code for step in lesson.steps()), *re.findall(r"```js\n(.*?)```", MANUAL, re.DOTALL)]


@pytest.mark.parametrize("code", SONGS, ids=range(len(SONGS)))
def test_an_example_sounds(code):
    song = evaluate(Source(code))
    assert song.events(0, 1)
    assert [warning.message for warning in jam_jobs.warnings(song.source)] == []


@pytest.mark.parametrize(("code", "warns"), [("", False), ("// @title New\n", False), ("setcpm(30)", True)])
def test_a_song_that_has_no_code_yet_is_not_warned_of(code, warns):
    assert bool(jam_jobs.warnings(Source(code))) == warns


def test_the_terminal_session_leads_to_the_tracks_that_it_shows():
    turns = re.findall(r"^> (.*)\nplaying: (.*)$", MANUAL, re.MULTILINE)
    entries = Entries()
    for entry, playing in turns:
        entries = entries.enter(Source(entry))
        assert (" ".join(evaluate(Source(entries.text)).tracks) or "nothing") == playing
    assert len(turns) > 3


def test_every_command_of_the_terminal_is_listed():
    assert set(re.findall(r"^\| `:(\w+)", MANUAL, re.MULTILINE)) == set(COMMANDS)
