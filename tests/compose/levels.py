"""What every song that livebeat ships or composes must be."""

import livebeat
from livebeat.chart.generate import make_charts
from livebeat.language.check import check
from livebeat.schedule.level import schedule_song


def sound_level(text):
    """The schedule of a song that has no warning and something to play at each difficulty."""
    song = livebeat.loads(text)
    schedule = schedule_song(song)
    assert [str(warning) for warning in check(song, schedule.cycles)] == []
    assert all(len(chart.notes) >= schedule.seconds / 2 for chart in make_charts(schedule).values())
    return schedule


def assert_finished(text):
    schedule = sound_level(text)
    tags = livebeat.loads(text).tags
    assert (tags.by, tags.license) == ("livebeat", "MIT")
    assert tags.title
    assert 60 <= schedule.seconds <= 150
    assert {"lead", "bass", "drums"} <= set(schedule.tracks)
    assert max(cue.cycle for cue in schedule.cues) < schedule.cycles - 1, "the last bar is left to ring"
    assert max(map(len, text.splitlines())) <= 64
    return schedule
