"""A level against a clock that the test moves."""

import time
from types import SimpleNamespace

import pytest

from livebeat.audio.output import State
from livebeat.chart.notes import Difficulty
from livebeat.language.source import Source
from livebeat.rules.judging import Judgement
from livebeat.schedule.cue import RATE
from livebeat.schedule.ticks import TICK_TRACK
from livebeat.stage.level import load_level
from livebeat.stage.play import Play, Practice, Setup
from livebeat.stage.playback import Playback
from livebeat.storage.settings import Offsets, Settings

SONG = 'lead: note("c4 e4 g4@2").s("square")'


class Output:
    state, latency_ms, device = State.PLAYING, 20.0, "speakers"

    def __init__(self):
        self.now, self.cues, self.gains = 0.0, [], {}

    def start(self, sample, speed, cues):
        self._run, self.cues, self.gains = (self.now, sample, speed), list(cues), {}

    def stop(self):
        self._run = self.now, self.position(self.now), 0

    def position(self, wall_time):
        since, sample, speed = self._run
        return sample + max(wall_time - since, 0) * RATE * speed

    def load(self, buffers):
        pass

    def send(self, cues):
        self.cues += cues

    def set_track_gain(self, track, gain):
        self.gains[track] = gain


class Rig:
    def __init__(self, settings=None, cycles=4, **setup):
        self.output = Output()
        level = load_level(Source(SONG), cycles)
        studio = SimpleNamespace(output=self.output, stop_preview=lambda: None)
        self.play = Play(studio, Setup(level, Difficulty.HARD, **setup), settings or Settings())

    def run(self, seconds=100, pressing=True, late_ms=0, fps=60):
        end = self.output.now + seconds
        while self.output.now < end and not self.play.finished:
            self.output.now += 1 / fps
            for wall_time, key, down in self.play.due_keys(self.output.now - late_ms / 1000):
                if pressing:
                    self.play.key(key, down, wall_time + late_ms / 1000)
            self.play.update(self.output.now)
        return self.play.result()


def test_a_flawless_play_hears_a_count_in_and_every_cue_once():
    rig = Rig()
    result = rig.run()
    assert (result.counts[Judgement.PERFECT], result.counts[Judgement.HELD], result.accuracy) == (12, 4, 1)
    assert [cue.sample / RATE for cue in rig.output.cues if cue.track == TICK_TRACK] == [-2, -1.5, -1, -0.5]
    assert [cue for cue in rig.output.cues if cue.track != TICK_TRACK] == rig.play.schedule.cues


def test_the_devices_offset_is_taken_off():
    rig = Rig(Settings(offsets={"speakers": Offsets(audio_ms=300), "other": Offsets(audio_ms=-50)}))
    first = rig.play.chart.notes[0]
    when = (first.sample - rig.play.sample) / RATE + 0.32
    rig.run(when - 0.05, pressing=False)
    rig.play.key(first.lane, True, when)
    assert rig.play.result().hit_errors_ms == [0]


def test_a_miss_ducks_the_track_until_the_next_hit():
    rig = Rig()
    rig.run(2.5, pressing=False)
    assert rig.output.gains["lead"] < 0.5
    rig.run(0.5)
    assert rig.output.gains["lead"] == 1


@pytest.mark.parametrize("seconds", [1.0, 2.28, 2.9, 3.6, 6.0])
def test_a_pause_anywhere_costs_nothing_and_resumes_with_a_lead_in(seconds):
    rig = Rig()
    rig.run(seconds)
    paused_at = rig.play.sample
    rig.play.pause()
    rig.run(30)
    assert rig.play.sample == paused_at
    rig.play.resume()
    assert rig.play.sample <= max(paused_at, 0) - 2 * RATE
    assert rig.run().accuracy == 1


def test_a_hold_that_is_let_go_in_a_pause_is_dropped_unless_taken_up_again():
    for again in (True, False):
        rig = Rig()
        rig.run(3.5)
        (lane,) = rig.play.keys_down
        rig.play.pause()
        rig.play.key(lane, False, rig.output.now)
        rig.play.resume()
        rig.run(1)
        rig.play.key(lane, again, rig.output.now)
        assert rig.run().counts[Judgement.DROPPED] == (not again)


def test_a_machine_that_slept_wakes_to_a_pause_though_its_steady_clock_stood_still(monkeypatch):
    rig = Rig()
    rig.run(3)
    monkeypatch.setattr("livebeat.stage.play.time.time", lambda calendar=time.time: calendar() + 5)
    rig.run(0.1)
    assert rig.play.paused


def test_a_stopped_game_pauses_where_the_player_last_saw_it():
    rig = Rig()
    rig.run(3)
    rig.output.now += 5
    for down in True, False:  # pressed meanwhile, and stamped only now
        rig.play.key(0, down, rig.output.now)
    rig.run(0.1)
    assert rig.play.paused
    rig.play.resume()
    assert rig.run().accuracy == 1


@pytest.mark.parametrize("fps", [15, 240])
def test_a_replay_gives_the_same_result_at_any_frame_rate(fps):
    rig = Rig()
    rig.run(4, late_ms=55)
    rig.run(1.3, pressing=False, late_ms=55)
    played = rig.run(late_ms=55)
    assert 0 < played.accuracy < 0.9
    assert Rig(watching=rig.play.replay).run(fps=fps) == played


def test_an_empty_life_bar_ends_the_level_only_without_no_fail():
    assert Rig(cycles=12).run(pressing=False).notes == 36
    rig = Rig(Settings(no_fail=False), cycles=12)
    failed = rig.run(pressing=False)
    assert (failed.grade, failed.notes < 36) == ("F", True)
    assert Rig(cycles=12, watching=rig.play.replay, watch_until=rig.play.judged_until).run(fps=2) == failed


def test_practice_loops_a_slowed_section_with_a_metronome():
    rig = Rig(practice=Practice(2 * RATE, 4 * RATE, loop=True, speed=0.5, metronome=True))
    assert rig.run(8.7).counts[Judgement.PERFECT] == 3
    assert [cue.sample / RATE for cue in rig.output.cues if cue.track == TICK_TRACK][-4:] == [2, 2.5, 3, 3.5]
    rig.run(2)
    assert (rig.play.laps, rig.play.finished) == (1, False)


def test_a_start_in_mid_song_sounds_the_rest_of_a_long_note():
    cues = load_level(Source('pad: note("c4/4").s("sine")\ndrums: s("bd/4")'), 4).schedule.cues
    output = Output()
    Playback(output, cues, 3 * RATE)
    assert [(cue.track, cue.sample, cue.voice.seconds) for cue in output.cues] == [("pad", 3 * RATE, 5)]
