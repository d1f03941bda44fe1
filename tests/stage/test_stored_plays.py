"""format_1.sqlite holds plays of every mode as version 0.1.0 stored them. It must never be written again.

Its songs state neither their beats nor their length, as a replay rests on both being inferred as they were.
"""

import shutil
from pathlib import Path

import pytest

from livebeat import folders
from livebeat.storage.scores import Scores
from livebeat.ui.recordings import setup_to_watch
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
        level = level_of(recording.source.text, stored.mode)
        result = Run(setup_to_watch(recording, level)).go(200, pressing=False).play.result()
        assert (result.points, result.max_combo, result.grade) == (stored.points, stored.max_combo, stored.grade)
        assert result.accuracy == pytest.approx(stored.accuracy)
