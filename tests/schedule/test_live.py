from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from livebeat import SongError
from livebeat.language.source import Source
from livebeat.schedule import live
from livebeat.schedule.cue import RATE

# It works until cycle 3.
FAULTY = 'n("<0 0 0 1>").s("cp").withValue(value => value.n ? nothing() : value)'


class Tape:
    """What the engine would be left with."""

    def __init__(self, text):
        self.plan, self.cues, self.faults = live.Plan(), [], []
        self.edit(text, 0)

    def edit(self, text, sample):
        stretch = live.edit(self.plan, Source(text), lambda: sample)
        self.cues = [cue for cue in self.cues if cue.sample < sample]
        self._take(stretch)

    def run(self, seconds):
        if self.plan.tempo.sample_at(self.plan.written_until) < seconds * RATE or self.plan.grid_is_stale:
            self._take(live.extend(self.plan, round(seconds * RATE), 0))
        return self

    def heard(self, track, seconds):
        cues = (cue for cue in self.run(seconds).cues if cue.track == track and cue.sample < seconds * RATE)
        return [(cue.sample / RATE, cue.voice.sound.name) for cue in cues]

    def _take(self, stretch):
        self.plan = stretch.plan
        self.cues += stretch.cues
        self.faults += stretch.faults.items()


def test_an_edit_keeps_the_phase():
    tape = Tape('a: s("bd*2")').run(6)
    tape.edit('a: s("sd cp")', round(2.4 * RATE))
    assert tape.heard("a", 5) == [(0, "bd"), (1, "bd"), (2, "bd"), (3, "cp"), (4, "sd")]


def test_a_change_of_tempo_has_no_jump():
    tape = Tape('a: s("bd*2")').run(6)
    tape.edit('setcps(1)\na: s("bd*2")', round(1.5 * RATE))
    assert [at for at, _ in tape.heard("a", 3)] == [0, 1, 1.75, 2.25, 2.75]


@given(st.lists(st.integers(0, 2 * RATE), min_size=1, max_size=8))
def test_edits_to_another_track_never_move_or_double_an_onset(gaps):
    song = 'setcps(0.5731)\nclick: s("rim*7")\nother: s("bd*{}")'.format
    tape, sample = Tape(song(1)), 0
    for index, gap in enumerate(gaps):
        sample += gap
        tape.run(sample / RATE + 1).edit(song(index + 2), sample)
    clicks = [cue.sample for cue in tape.run(20).cues if cue.track == "click"]
    assert clicks == [round(Fraction(n, 7) / 0.5731 * RATE) for n in range(len(clicks))]


def test_a_fault_in_a_later_cycle_brings_back_that_tracks_last_good_version():
    tape = Tape('a: s("bd")\nb: s("hh")').run(1)
    for repeat in range(2, 14):  # more edits of the other track than versions are kept
        tape.edit(f'a: {FAULTY}\nb: s("oh").gain({repeat})', RATE)
    assert [name for _, name in tape.heard("a", 10)] == ["bd", "cp", "cp", "bd", "bd"]
    assert [name for _, name in tape.heard("b", 10)] == ["hh", "oh", "oh", "oh", "oh"]
    assert [(track, fault.line) for track, fault in tape.faults] == [("a", 1)]


def test_a_runaway_track_is_rolled_back_while_the_rest_of_the_edit_applies():
    tape = Tape('a: s("bd")\nb: s("hh")').run(1)
    tape.edit('a: s("sd*999").ply(999)\nb: s("oh")', 2 * RATE)
    assert (tape.heard("a", 4), tape.heard("b", 4)) == ([(0, "bd"), (2, "bd")], [(0, "hh"), (2, "oh")])


def test_a_syntax_error_changes_nothing():
    tape = Tape('a: s("bd")')
    with pytest.raises(SongError):
        tape.edit('setcps(2)\na: s("bd"', RATE)
    assert tape.heard("a", 4) == [(0, "bd"), (2, "bd")]


def test_the_grid_follows_the_edit():
    tape = Tape('s("bd*4")').run(2)
    tape.edit('s("bd*4").cpm(35)', RATE)
    assert round(tape.run(6).plan.timeline.bpm) == 140


@pytest.mark.parametrize(
    ("edited", "unedited"),
    [
        ('a: s("bd*4")\nb: s("cp*4")\nc: s("hh*4")', {"a"}),
        ('a: s("bd*4")\n_b: s("sd*4")', {"a"}),
        ('a: s("bd*4")\nSb: s("sd*4")', set()),
        ('a: s("bd*4")\nb: s("sd*4")\nall(x => x.gain(0.5))', set()),
        ('a: s("bd*4")\nb: s("sd*4").cps(1)', set()),
    ],
)
def test_a_track_counts_as_unedited_only_if_it_goes_on_as_before(edited, unedited):
    plan = Tape('a: s("bd*4")\nb: s("sd*4")').plan
    assert live.edit(plan, Source(edited), lambda: 100).unedited(plan) == unedited
