"""format_1.sqlite holds plays of every mode as version 0.1.0 stored them. It must never be written again.

Its songs state neither their beats nor their length, and its plays hold neither, so both are inferred.
"""

import math
import shutil
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from livebeat import folders, loads
from livebeat.chart.notes import Difficulty
from livebeat.schedule import level as scheduling
from livebeat.schedule.grid import Grid
from livebeat.stage.play import Setup
from livebeat.storage.scores import Scores
from livebeat.ui.recordings import cycles_to_watch, recording_of, setup_to_watch, store
from tests.stage.test_endless import Run, no_instruments
from tests.stage.test_modes import level_of

__all__ = ["no_instruments"]


def test_plays_stored_in_format_1_replay_to_their_results():
    folders.data().mkdir(parents=True, exist_ok=True)
    shutil.copyfile(Path(__file__).with_name("format_1.sqlite"), folders.data() / "scores.sqlite")
    scores = Scores(pytest.fail)
    assert {stored.mode for stored in scores.plays()} >= {"lanes", "deck", "stars", "crowd", "endless"}
    for stored in scores.plays():
        recording = scores.recording(stored)
        level = level_of(recording.source.text, stored.mode, cycles_to_watch(recording))
        result = Run(setup_to_watch(recording, level)).go(200, pressing=False).play.result()
        assert (result.points, result.max_combo, result.grade) == (stored.points, stored.max_combo, stored.grade)
        assert result.accuracy == pytest.approx(stored.accuracy)


@pytest.mark.parametrize("mode", ["lanes", "stars", "crowd"])
def test_a_replay_outlives_a_change_in_how_the_grid_is_inferred(mode, monkeypatch):
    text = 'setcps(0.47)\ndrums: s("bd*4, hh*8")\ntune: note("c4 e4 g4 [a4 g4]")'
    play = Run(Setup(level_of(text, mode), Difficulty.NORMAL, autoplay=True)).go(200, sloppy=True).play
    scores = Scores(pytest.fail)
    store(scores, play)
    recording = scores.recording(scores.plays()[0])
    monkeypatch.setattr(scheduling, "infer_grid", lambda *_: Grid(Fraction(5), 5))
    other = scheduling.schedule_song(loads(text), cycles_to_watch(recording))
    watched = Run(setup_to_watch(recording, replace(play.level, schedule=other))).go(200, pressing=False).play
    assert watched.finished
    assert (watched.result(), watched.end_sample) == (play.result(), play.end_sample)


def test_crowd_has_no_end_when_it_is_played_after_a_replay():
    recording = recording_of(Run(Setup(level_of('s("bd*4")', "crowd"), Difficulty.NORMAL)).go(5).play)
    watched = setup_to_watch(recording, level_of('s("bd*4")', "crowd", cycles_to_watch(recording)))
    assert Run(replace(watched, watching=None)).play.rules.beats == math.inf
