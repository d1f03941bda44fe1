import numpy as np
import pytest

from livebeat.schedule.cue import RATE
from livebeat.sounds.buffer import Buffer
from tests.audio.helpers import between, cue, decibels, loudest_hz, peak, sound, spectrum

RAMP = np.linspace(0, 0.5, RATE, endpoint=False)  # a second whose level tells the position


@pytest.fixture
def buffer(tmp_path):
    def save(frames, rate=RATE, **more):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.npy"
        np.save(path, np.atleast_2d(frames).astype(np.float32))
        return Buffer(path, rate, **more)

    return save


def sine(hz, rate=RATE):
    return 0.5 * np.sin(2 * np.pi * hz * np.arange(rate) / rate)


def play(buffer, seconds=0.25, **value):
    return sound(cue(0, seconds, buffer=buffer, s="bd", gain=1, **value), seconds=0)


def test_a_sample_plays_whole_and_unchanged_on_its_sample(buffer):
    stereo = np.random.default_rng(1).uniform(-0.5, 0.5, (2, 9000)).astype(np.float32)
    frames = sound(cue(333, 0.01, buffer=buffer(stereo), s="bd", gain=1))
    np.testing.assert_array_equal(frames[333 + 100 : 333 + 8990], stereo.T[100:8990])
    assert not frames[:333].any() and not frames[9333:].any()


@pytest.mark.parametrize(
    ("value", "seconds", "positions"),
    [
        ({"speed": 2}, 0.5, {0.1: 0.2}),
        ({"speed": -1}, 1, {0.1: 0.9}),
        ({"begin": 0.25, "end": 0.5}, 0.26, {0.1: 0.35}),
        ({"begin": 0.25, "speed": -0.5}, 1.5, {0.1: 0.7}),
        ({"clip": 2}, 0.51, {0.4: 0.4}),
        ({"release": 0.2}, 0.45, {0.2: 0.2}),
        ({"note": 48}, 0.5, {0.2: 0.4}),
        ({"loop": 1, "loopBegin": 0.1, "loopEnd": 0.2, "clip": 8}, 2.01, {0.05: 0.05, 0.23: 0.13, 1.77: 0.17}),
        ({"loop": 1, "speed": 3, "clip": 4}, 1.01, {0.5: 0.5, 0.9: 0.7}),
    ],
)
def test_what_is_played_when(buffer, value, seconds, positions):
    samples = play(buffer(RAMP), **value)[:, 0]
    assert len(samples) / RATE == pytest.approx(seconds, abs=0.001)
    assert {at: 2 * samples[round(at * RATE)] for at in positions} == pytest.approx(positions, abs=1e-4)


def test_unit_c_fits_a_buffer_into_one_over_speed_seconds(buffer):
    assert len(play(buffer(RAMP, rate=12_000), unit="c", speed=2)) / RATE == pytest.approx(0.5, abs=0.001)


@pytest.mark.parametrize("rate", [22_050, 44_100, 96_000])
def test_any_rate_plays_in_tune_and_clean(buffer, rate):
    samples = between(play(buffer(sine(3000, rate), rate, root=60), note=67)[:, 0], 0.1, 0.6)
    hz, amplitudes = spectrum(samples)
    assert loudest_hz(samples) == 4495
    assert decibels(amplitudes[np.abs(hz - 4495) > 200].max() / 0.5) < -55


def test_an_instrument_loops_while_held_and_has_its_own_release(buffer):
    organ = buffer(sine(1000), root=60, gain=0.5, loop=(RATE // 2, RATE), release=0.3)
    samples = play(organ, 3, note=61)[:, 0]
    assert np.abs(np.diff(between(samples, 0.1, 2.9), 2)).max() < 0.25 * (2 * np.pi * 1060 / RATE) ** 2 * 1.02
    assert peak(samples, 3.149, 3.151) == pytest.approx(0.125, abs=0.005)
    assert len(play(organ, 3, note=61, release=0.1)) / RATE == pytest.approx(3.1, abs=0.001)


def test_vibrato_and_the_pitch_envelope_bend_a_sample(buffer):
    tone = buffer(sine(1000))
    assert loudest_hz(between(play(tone, vib=1, vibmod=12)[:, 0], 0.24, 0.26)) == pytest.approx(2000, rel=0.01)
    assert loudest_hz(between(play(tone, penv=12)[:, 0], 0.09, 0.11)) == pytest.approx(707, rel=0.01)


def test_cut_fades_the_group_s_last_note_and_no_other(buffer):
    steady, silence = buffer(np.full(RATE, 0.25)), buffer(np.zeros(100))
    value = {"s": "bd", "gain": 1}
    first = [cue(buffer=steady, cut=1, pan=0, **value), cue(buffer=steady, cut=2, pan=1, **value)]
    frames = sound(*first, cue(10_000, buffer=silence, cut=1, orbit=2, **value))
    assert frames[[9999, 10_240, 10_480], 0] == pytest.approx([0.25, 0.125, 0])
    assert frames[20_000, 1] == 0.25


def test_a_missing_buffer_is_silent_and_the_rest_plays(tmp_path):
    gone = cue(buffer=Buffer(tmp_path / "gone.npy", RATE), s="bd")
    np.testing.assert_array_equal(sound(gone, cue(s="bd"), cue(5)), sound(cue(5)))
