"""The live engine with its real processes."""

import os
import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from livebeat.chart.notes import Difficulty
from livebeat.language.source import Source
from livebeat.schedule.cue import RATE
from livebeat.schedule.live import Plan
from livebeat.stage import jam_jobs
from livebeat.stage.jam import Jam
from livebeat.storage.settings import Settings
from tests.waiting import wait_until

CLICK = 'click: s("square*7").note(81).attack(0).decay(0.01).sustain(0).pan(0)'


class Session:
    def __init__(self, studio):
        self.studio, self.jam = studio, Jam(studio, Settings())
        self.shown = set()

    def until(self, condition):
        def frame():
            now = time.perf_counter()
            self.studio.update(now)
            self.jam.update(now)
            if self.jam.along:
                self.shown.update(self.jam.along.rules.notes)
            return condition()

        return wait_until(frame)

    def evaluate(self, text):
        outcome = self.jam.evaluate(Source(text))
        self.until(outcome.done)
        return outcome.result()

    def play_on(self, seconds):
        end = self.jam.sample + seconds * RATE
        self.until(lambda: self.jam.sample > end)

    def recorded(self, path):
        self.studio.output.stop_recording()
        self.until(lambda: self.studio.output.recording is None)
        return soundfile.read(path)[0]


@pytest.fixture
def session(studio):
    session = Session(studio)
    yield session
    session.jam.close()


def onsets(channel):
    sounding = np.flatnonzero(np.abs(channel) > 1e-4)
    return sounding[np.diff(sounding, prepend=-RATE) > 200]


def test_a_click_keeps_every_onset_through_good_and_broken_edits(session, tmp_path):
    session.studio.output.record(tmp_path / "jam.wav")
    others = ['s("sine*{}").pan(1).gain(0.2)', 's("sine*{}', 's("sine").ply("<{}e9>")']
    failed = []
    for index in range(12):
        outcome = session.evaluate(f"setcps(0.5731)\n{CLICK}\nother: {others[index % 3].format(index + 1)}")
        failed.append(bool(outcome.errors))
        session.play_on(0.15)
    heard = onsets(session.recorded(tmp_path / "jam.wav")[:, 0])
    assert failed == [False, True, True] * 4
    assert len(heard) >= 7
    assert list(heard - heard[0]) == [round(n / 7 / 0.5731 * RATE) for n in range(len(heard))]


def test_every_target_that_was_shown_is_heard_through_edits_and_tempo_changes(session, tmp_path):
    session.studio.output.record(tmp_path / "jam.wav")
    session.jam.visible_seconds = 0.6
    session.jam.join(Difficulty.EXPERT)
    for cps, count in [(1, 4), (1.31, 5), (0.9, 3)]:
        charted = session.jam.along.charted_until
        outcome = session.evaluate(f"setcps({cps})\n{CLICK.replace('*7', f'*{count}')}")
        assert outcome.from_sample >= charted
        session.until(lambda: session.jam.sample > session.jam.landing + RATE // 4)
    until = session.jam.sample
    heard = onsets(session.recorded(tmp_path / "jam.wav")[:, 0])
    shown = {note.sample for note in session.shown if note.sample < until}
    assert len(shown) > 8
    assert shown <= set(heard - heard[0])


def test_an_edit_can_wait_for_the_next_cycle_and_a_stop_goes_back_to_the_start(session):
    session.evaluate('a: s("bd")')
    session.play_on(0.1)
    session.jam.on_next_cycle = True
    outcome = session.evaluate('b: s("sd")')
    assert (outcome.from_sample % (2 * RATE), outcome.from_sample > 0, outcome.tracks) == (0, True, ("b",))
    session.jam.stop()
    assert session.evaluate('c: s("cp")').from_sample == 0


def test_a_fault_in_a_later_cycle_is_reported_and_the_track_plays_on(session):
    session.evaluate('a: s("bd")')
    session.evaluate('a: n("<0 0 1>").s("cp").withValue(value => value.n ? nothing() : value)')
    session.until(lambda: session.jam.faults)
    assert (session.jam.faults[0].line, session.jam.tracks) == (1, ("a",))


def test_the_output_is_started_only_by_the_thread_that_polls_it(session, monkeypatch):
    output, starts = session.studio.output, []
    start = output.start

    def noted(sample, speed, cues):
        starts.append((threading.current_thread(), sample, {cue.track for cue in cues}))
        start(sample, speed, cues)

    monkeypatch.setattr(output, "start", noted)
    session.jam.evaluate(Source('a: s("bd")'))
    session.jam.evaluate(Source('b: s("sd")')).result()
    session.play_on(0.1)
    assert starts == [(threading.current_thread(), 0, {"b"})]


def slow_extend(*given):
    time.sleep(1.2)
    return jam_jobs.extend(*given)


def test_an_unedited_track_plays_on_while_the_writer_is_behind(session, tmp_path, monkeypatch):
    jam, submit = session.jam, session.jam._writer.submit
    session.studio.output.record(tmp_path / "jam.wav")
    session.evaluate(f"setcps(4)\n{CLICK}\nother: s('sine*4').pan(1).gain(0.2)")
    session.until(lambda: jam.written_sample > jam.sample + 4 * RATE)
    monkeypatch.setattr(jam._writer, "submit", lambda _, *given: submit(slow_extend, *given))
    session.evaluate(f"setcps(4)\n{CLICK}\nother: silence")
    session.play_on(1.8)
    frames = session.recorded(tmp_path / "jam.wav")
    heard, clicks = onsets(frames[:, 0]), np.abs(frames[:, 0])
    assert list(heard - heard[0]) == [round(n / 28 * RATE) for n in range(len(heard))]
    assert len(heard) > 50
    assert clicks.max() < 1.05 * clicks[: heard[1]].max()  # none is doubled
    assert np.abs(frames[heard[0] + session.studio.output.replaced_from + RATE // 2 :, 1]).max() < 1e-4


def test_an_edit_lands_after_its_instruments_are_made(monkeypatch):
    now, delays = [0.0], iter([0.4, 0.0])

    def with_buffers(stretch):
        now[0] += next(delays)
        return stretch

    monkeypatch.setattr(jam_jobs, "time", SimpleNamespace(perf_counter=lambda: now[0]))
    monkeypatch.setattr(jam_jobs, "_with_buffers", with_buffers)
    stretch = jam_jobs.edit(Plan(), Source('s("hh*8")'), jam_jobs.Landing(0, clock=(0.0, 0.0)))
    assert stretch.from_sample == round(0.42 * RATE)


def die(*_):
    os._exit(1)


@pytest.mark.parametrize(("deaths", "goes_on"), [(1, True), (2, False)])
def test_a_writer_that_dies_is_replaced_once(session, monkeypatch, deaths, goes_on):
    jam, submit, fates = session.jam, session.jam._writer.submit, iter([die] * deaths)
    monkeypatch.setattr(
        jam._writer, "submit", lambda job, *given: submit(next(fates, job) if job is jam_jobs.extend else job, *given)
    )
    session.evaluate('a: s("bd")')
    session.until(lambda: len(jam.cues) > 1 or not jam.running)
    assert (jam.running, bool(jam.faults)) == (goes_on, not goes_on)
