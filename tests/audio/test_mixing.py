"""The engine's promises: exact onsets, notes that owe nothing to each other, and an output that cannot be spoilt."""

import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings

import livebeat
from livebeat.audio import circuit, takes
from livebeat.audio.buffers import Buffers
from livebeat.audio.engine import LATENCY_BLOCKS, Engine
from livebeat.audio.master import CEILING
from livebeat.audio.mixer import MAX_VOICES
from livebeat.audio.notes import note_of
from livebeat.audio.render import render_frames
from livebeat.audio.server import manual_server
from livebeat.audio.timeline import Timeline
from livebeat.pattern.tonal.notes import midi_to_hz
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.level import schedule_song
from livebeat.sounds.buffer import Buffer
from livebeat.sounds.voice import voice_for
from tests.audio.helpers import HELD, amplitude_at, between, cue, loudest_hz, peak, sound
from tests.audio.wild_values import wild_values

BLOCK = 256
EVERY_STAGE = {
    "s": "square",
    "cutoff": 900,
    "resonance": 20,
    "lpenv": 2,
    "hcutoff": 60,
    "vowel": "o",
    "coarse": 3,
    "distort": 1,
    "compressor": -20,
    "fmi": 2,
    "vib": 5,
    "postgain": 0.2,
}


class Bench:
    """An engine that a test runs by hand."""

    def __init__(self, server, rate):
        self.server, self.engine, self.rate = server, Engine(rate, BLOCK), rate

    def start(self, cues, speed=1.0):
        timeline = Timeline(self.rate, BLOCK, 0)
        timeline.add(self.notes(cues, speed))
        self.engine.start(timeline)
        self.run(blocks=LATENCY_BLOCKS)
        return timeline

    def notes(self, cues, speed=1.0):
        return [note_of(one, Buffers(), self.rate, speed) for one in cues]

    def run(self, blocks, prepare=False):
        made = []
        for _ in range(blocks):
            made.append(self.engine.step())
            if prepare:
                self.engine.prepare()
            self.server.process()
        return np.concatenate(made, axis=1).T


@pytest.fixture
def bench(request):
    rate = getattr(request, "param", RATE)
    with manual_server(rate, BLOCK) as server:
        yield Bench(server, rate)


def test_clicks_at_an_awkward_tempo_are_on_their_samples_for_ten_minutes():
    song = livebeat.loads('setcps(0.5731)\ns("square").freq(2000).decay(.002).sustain(0)')
    schedule = schedule_song(song, 344)
    samples = render_frames(schedule.cues, schedule.end_sample)[:, 0]
    exact = [cycle / Fraction("0.5731") * RATE for cycle in range(344)]
    sounding = np.flatnonzero(samples)
    onsets = sounding[np.diff(sounding, prepend=-RATE) > 1000]
    assert list(onsets - 1) == [round(at) for at in exact]  # the attack starts from zero


@pytest.mark.parametrize("cache_bytes", [0, 1 << 20])
def test_a_note_owes_nothing_to_what_its_voice_played_before(monkeypatch, cache_bytes):
    monkeypatch.setattr(takes, "_CACHE_BYTES", cache_bytes)
    alone = sound(cue(note=50, **EVERY_STAGE), seconds=0.5)
    history = [cue(0, note=30, gain=50, **EVERY_STAGE), cue(9, note=50, **EVERY_STAGE)]
    later = sound(*history, cue(RATE + 131, note=50, **EVERY_STAGE), seconds=2)
    assert peak(alone) > 0.01
    np.testing.assert_array_equal(later[RATE + 131 :][: len(alone)], alone)


def test_takes_that_are_no_longer_played_are_let_go(bench, monkeypatch):
    monkeypatch.setattr(takes, "_CACHE_SECONDS", 1)
    bench.start([cue(n * RATE // 2, note=note) for n in range(8) for note in (40, 50 + n)])
    bench.run(blocks=round(3.9 * RATE / BLOCK))
    assert {tone.hz for tone in bench.engine.takes._kept} == {midi_to_hz(note) for note in (40, 56, 57)}


def test_spare_circuits_are_dropped_a_few_at_a_time(bench, monkeypatch):
    monkeypatch.setattr(circuit, "_MAX_IDLE_OBJECTS", 100)
    bench.start([cue(seconds=0.01, note=30 + n) for n in range(60)])  # of three objects each
    counts = []
    for _ in range(50):
        bench.run(blocks=1)
        counts.append(len(bench.server.getStreams()))
    assert (counts[0], counts[-1], min(np.diff(counts))) == (180, 99, -3)


def chord(sample):
    values = [EVERY_STAGE, {"s": "supersaw"}, {"s": "z_tan", "cutoff": 500}, {"s": "pink"}]
    return [cue(sample, 0.25 if n else 13, note=30 + n, gain=0.05, **values[n % 4]) for n in range(32)]


@pytest.mark.parametrize("sent_late", [False, True])
def test_a_chord_is_built_before_its_block_and_sounds_the_same(bench, monkeypatch, sent_late):
    song = chord(45 * BLOCK + 77)
    timeline = bench.start([] if sent_late else song)
    heard = [bench.run(blocks=3, prepare=True)]
    timeline.add(bench.notes(song if sent_late else []))
    heard.append(bench.run(blocks=40, prepare=True))
    with monkeypatch.context() as patched:
        patched.delattr(takes.Takes, "_build")
        heard.append(bench.run(blocks=57))
    np.testing.assert_array_equal(np.concatenate(heard), sound(*song)[: 100 * BLOCK])


def test_notes_that_were_built_and_then_dropped_are_silent_and_let_go(bench):
    timeline = bench.start(chord(45 * BLOCK))
    bench.run(blocks=40, prepare=True)
    assert bench.engine.takes._ready
    timeline.clear_from(0)
    assert not bench.run(blocks=100, prepare=True).any()
    assert not bench.engine.takes._ready


def test_a_song_owes_nothing_to_the_song_before(bench):
    song = [cue(n * 3001, s=["white", "supersaw"][n % 2], note=40 + n, delay=0.5, delaytime=0.02) for n in range(8)]
    song.append(cue(25_000, room=1))
    bench.start([cue(seconds=5, gain=30, delay=1, room=1), *song])
    bench.engine.set_track_gain("a", 0.5)
    bench.run(blocks=37)
    bench.engine.stop()
    assert peak(bench.run(blocks=5)[-BLOCK:]) == 0
    bench.start(song)
    np.testing.assert_array_equal(bench.run(blocks=150), sound(*song)[: 150 * BLOCK])


def test_all_voices_sound_and_one_more_steals_the_oldest_without_a_click():
    def voices(count):
        return [cue(n, 1, s="sine", freq=100 + 10 * n, sustain=1, gain=0.02) for n in range(count)]

    extra = cue(RATE // 4, 0.75, s="sine", freq=60, attack=0.1, gain=0.02)
    full, stolen = sound(*voices(MAX_VOICES))[:, 0], sound(*voices(MAX_VOICES), extra)[:, 0]
    assert [amplitude_at(between(full, 0.3, 1), hz) for hz in (100, 1370)] == pytest.approx([0.006] * 2, 0.01)
    assert [amplitude_at(between(stolen, 0.3, 1), hz) for hz in (100, 110)] == pytest.approx([0, 0.006], abs=2e-4)
    assert np.abs(np.diff(between(stolen - full, 0, 0.9))).max() < 2e-4


def test_the_master_is_transparent_below_full_scale():
    value = {"s": "sawtooth", "sustain": 1}
    np.testing.assert_allclose(sound(cue(gain=3.2, **value)), 32 * sound(cue(gain=0.1, **value)), rtol=1e-6)


def test_the_master_limits_without_distorting_and_recovers():
    frames = sound(cue(0, 2, s="sine", freq=1000, **HELD), cue(5000, 0.5, s="sine", freq=50, gain=10, sustain=1))[:, 0]
    assert 0.95 < peak(frames) <= np.float32(CEILING)
    assert amplitude_at(between(frames, 0.2, 0.6), 150) < 0.005
    assert peak(frames, 1.5, 2) == peak(sound(cue(0, 2, s="sine", freq=1000, **HELD)), 1.5, 2)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(value=wild_values())
def test_no_value_spoils_the_output_or_what_follows(bench, tmp_path, value):
    path = tmp_path / "buffer.npy"
    np.save(path, np.full((2, 300), 0.5, np.float32))
    voice = voice_for(value, 0.02, 0.5)
    if voice:
        voice = voice._replace(buffer=None if voice.sound.synth else Buffer(path, 44_100, loop=(100, 300)))
    bench.start([Cue(7, 7, "a", voice)] if voice else [])
    assert np.abs(bench.run(blocks=12)).max() <= np.float32(CEILING)
    bench.engine.stop()
    bench.run(blocks=6)
    bench.start([cue(s="sine", freq=1000, cutoff=20_000, **HELD)])
    assert peak(bench.run(blocks=2)) == pytest.approx(0.3, 0.01)


def test_a_buffer_of_nan_spoils_neither_other_notes_nor_the_room_nor_its_voice(tmp_path):
    def sample(name, level, at):
        np.save(tmp_path / name, np.full((1, 2000), level, np.float32))
        return cue(at, buffer=Buffer(tmp_path / name, RATE), s="bd", cutoff=500, room=1)

    good = [cue(room=1), sample("good.npy", 0.5, 9000)]
    np.testing.assert_allclose(sound(sample("bad.npy", np.nan, 0), *good), sound(*good), atol=1e-4)


def test_a_track_s_gain_moves_smoothly_under_a_note_that_is_sounding(bench):
    value = {"s": "sine", "freq": 100, "seconds": 2} | HELD
    bench.start([cue(track="lead", pan=0, **value), cue(track="bass", pan=1, **value)])
    before = bench.run(blocks=20)
    bench.engine.set_track_gain("lead", 0.25)
    after = bench.run(blocks=20)
    assert np.abs(after[-2000:]).max(axis=0) == pytest.approx([0.075, 0.3], 0.001)
    assert np.abs(np.diff(np.concatenate((before, after))[100:], axis=0)).max() < 0.0042


def test_a_sound_played_now_outlasts_a_stop(bench):
    bench.start([])
    bench.engine.play_now(bench.notes([cue(s="sine", freq=1000, **HELD)])[0])
    bench.engine.stop()
    assert peak(bench.run(blocks=20)[-BLOCK:]) == pytest.approx(0.3, 0.001)


@pytest.mark.parametrize("bench", [44_100], indirect=True)
def test_another_rate_and_speed_move_onsets_and_keep_pitch(bench):
    bench.start([cue(12_000, 0.25, s="sine", freq=441)], speed=0.5)
    samples = bench.run(blocks=200)[:, 0]
    assert np.flatnonzero(samples)[[0, -1]] == pytest.approx([22_051, 44_541], abs=2)
    assert loudest_hz(samples) == 480  # measured as if at 48 kHz


def test_a_swap_keeps_tails_and_never_doubles_a_note(bench):
    old = [cue(n * 2000, 0.2, note=50) for n in range(10)]
    new = [cue(n * 2000, 0.2, note=62) for n in range(10)]
    timeline = bench.start(old)
    before = bench.run(blocks=22)
    assert timeline.clear_from(3000) == 24 * BLOCK  # asked for too late: the note at 6000 has begun
    assert timeline.add(bench.notes(new)) == 0
    heard = np.concatenate((before, bench.run(blocks=100)))
    np.testing.assert_array_equal(heard, sound(*old[:4], *new[4:])[: len(heard)])


@pytest.mark.parametrize("seed", range(20))
def test_an_unedited_track_has_each_note_once_however_late_the_edits_come(bench, seed):
    dice, timeline = random.Random(seed), Timeline(RATE, BLOCK, 0)
    notes = bench.notes(cue(n // 2 * 700, track="a", note=50 + n % 2) for n in range(400))  # chords of two
    timeline.add(notes + bench.notes(cue(n * 700, track="gone") for n in range(200)))
    timeline.clear_from(0, {"a"})
    played, coming, late = [], notes, 0
    while timeline.next_block * BLOCK <= notes[-1].frame:
        if dice.random() < 0.03:
            frame = timeline.next_block * BLOCK + dice.randrange(-5000, 5000)
            timeline.clear_from(frame, {"a"})
            coming = [note for note in notes if note.frame >= frame]
        if dice.random() < 0.1:
            count = 2 * dice.randrange(8)
            late, coming = late + timeline.add(coming[:count]), coming[count:]
        played += timeline.advance()
    assert (played, late) == (notes, 0)


def test_late_notes_are_counted_and_only_the_barely_late_are_played(bench):
    timeline = bench.start([])
    bench.run(blocks=38)
    assert timeline.add(bench.notes([cue(0, pan=0), cue(40 * BLOCK - 1, pan=1), cue(50 * BLOCK, pan=1)])) == 2
    left, right = bench.run(blocks=5).T
    assert not left.any() and right.any()
