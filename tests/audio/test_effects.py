import numpy as np
import pytest

from livebeat.audio.reverb import Reverb
from livebeat.schedule.cue import RATE
from livebeat.sounds.effects import CURVES
from livebeat.sounds.routing import Room
from tests.audio.helpers import HELD, amplitude_at, between, cue, decibels, loudest_hz, note, peak, rms, sound, spectrum


def gain_db(hz, level=0.1, **value):
    return decibels(peak(note(0.4, s="sine", freq=hz, sustain=1, gain=level, **value), 0.3, 0.4) / 0.3 / level)


@pytest.mark.parametrize(
    ("hz", "value", "expected_db"),
    [
        (100, {"cutoff": 1000}, 0),
        (1000, {"cutoff": 1000, "resonance": 10}, 10),
        (2000, {"cutoff": 500}, -23.9),
        (2000, {"cutoff": 500, "ftype": "24db"}, -47.8),
        (250, {"hcutoff": 1000}, -23.8),
        (1000, {"bandf": 1000, "bandq": 4}, 0),
        (2000, {"bandf": 1000, "bandq": 4}, -15.7),
        (50, {"cutoff": 500, "ftype": "ladder", "resonance": 25}, -7.6),
        (1000, {"cutoff": 500, "ftype": "ladder", "resonance": 0}, -28),
        (660, {"vowel": "a"}, 18),
        (50, {"hcutoff": 0}, 0),
        (2000, {"djf": 0.25}, -12),
        (1000, {"postgain": 2}, 6),
        (1000, {"compressor": -30, "compressorRatio": 4, "compressorKnee": 0}, 13.5),
    ],
)
def test_gain(hz, value, expected_db):
    assert gain_db(hz, **value) == pytest.approx(expected_db, abs=0.5)


def test_a_compressor_evens_levels():
    loud, soft = (gain_db(1000, level, compressor=-30) + decibels(level) for level in (3, 0.5))
    assert 0 < loud - soft < 3


def test_a_filter_envelope_sweeps_in_octaves():
    samples = note(s="sawtooth", freq=30, gain=0.1, cutoff=300, resonance=40, lpenv=3, lpattack=0.6, lpsustain=1)
    assert [loudest_hz(between(samples, at - 0.02, at + 0.02)) for at in (0.4, 0.8)] == pytest.approx(
        [1200, 2400], 0.06
    )


def test_coarse_holds_samples_and_crush_rounds_them():
    held = between(note(s="sine", freq=440, coarse=8), 0.1, 0.9).reshape(-1, 8)
    assert np.ptp(held, axis=1).max() == 0 < np.ptp(held)
    assert set(np.unique(between(note(s="sine", crush=4, **HELD), 0, 1))) == {-0.25, -0.125, 0, 0.125, 0.25}


def test_gain_drives_distortion_and_postgain_does_not():
    assert peak(note(s="sine", shape=0.5, **HELD)) == pytest.approx(3 * 0.3 / 1.6, 0.001)
    assert peak(note(s="sine", shape=0.5, sustain=1, gain=0.5)) == pytest.approx(3 * 0.15 / 1.3, 0.001)
    assert peak(note(s="sine", shape=0.5, postgain=0.5, **HELD)) == pytest.approx(1.5 * 0.3 / 1.6, 0.001)


@pytest.mark.parametrize("curve", CURVES)
def test_each_curve_adds_harmonics(curve):
    samples = note(s="sine", freq=200, distort=3, distorttype=curve, distortvol=0.5, **HELD)
    assert amplitude_at(samples, 600) > 0.01
    assert peak(samples) <= 0.501


def test_a_tremolo_runs_on_from_note_to_note():
    value = {"s": "sine", "freq": 2000, "tremolosync": 2} | HELD  # one turn a second
    frames = sound(cue(0, 0.3, **value), cue(RATE // 2, 0.4, **value))
    assert [peak(frames, at - 0.001, at) / 0.3 for at in (0.25, 0.81)] == pytest.approx([0.125, 0.729], abs=0.01)


def test_a_phaser_sweeps_a_notch_past_a_tone():
    samples = note(s="sine", freq=1282, phaserrate=1, **HELD)
    assert peak(samples, 0.249, 0.251) < 0.02 < 0.2 < peak(samples, 0.49, 0.51)


@pytest.mark.parametrize(("pan", "sides"), [(None, (1, 1)), (0, (1, 0)), (0.5, (0.707, 0.707)), (1, (0, 1))])
def test_pan(pan, sides):
    assert np.abs(sound(cue(s="sine", pan=pan, **HELD))).max(axis=0) / 0.3 == pytest.approx(sides, abs=0.001)


@pytest.mark.parametrize("frames_apart", [130, 4801, 3 * RATE + 7])
def test_echoes_are_exact_copies(frames_apart):
    value = {"s": "square", "freq": 3000, "decay": 0.001, "sustain": 0}
    hit = sound(cue(**value))[:120]
    frames = sound(cue(delay=0.5, delaytime=frames_apart / RATE, delayfeedback=0.25, **value))
    for repeat, level in enumerate((1, 0.5, 0.125, 0.03125)):
        np.testing.assert_allclose(frames[repeat * frames_apart :][:120], hit * level, atol=1e-7)


@pytest.mark.parametrize("seconds", [1, 4])
def test_a_room_falls_by_60_decibels_in_its_size(seconds):
    frames = sound(cue(seconds=0.1, s="pink", cutoff=1000, room=1, roomsize=seconds))
    early, late = (rms(between(frames, at, at + 0.2)) for at in (0.3, 0.3 + seconds / 2))
    assert decibels(late / early) == pytest.approx(-30, abs=4)
    assert abs(np.corrcoef(between(frames, 0.3, 0.6).T)[0, 1]) < 0.5


def room_of_a_click(**room):
    return sound(cue(s="white", decay=0.015, sustain=0, room=1, dry=0, **room), seconds=2)[:, 0]


def treble_db(samples):
    frequencies, amplitudes = spectrum(samples)
    return decibels(
        rms(amplitudes[(frequencies > 6000) & (frequencies < 12_000)]) / rms(amplitudes[frequencies < 3000])
    )


@pytest.mark.parametrize(
    ("room", "strudel_db"), [({}, 1.1), ({"roomdim": 12_000}, 1.6), ({"roomlp": 8000, "roomdim": 200}, -7)]
)
def test_a_room_s_tail_is_as_bright_as_strudel_s(room, strudel_db):
    assert treble_db(between(room_of_a_click(**room), 0.5, 0.9)) == pytest.approx(strudel_db, abs=3)


def test_a_room_swells_over_its_fade_and_keeps_its_energy():
    quick, slow = room_of_a_click(), room_of_a_click(roomfade=0.8)
    assert rms(between(quick, 0.05, 0.15)) > 2 * rms(between(slow, 0.05, 0.15))
    assert rms(between(slow, 0.6, 1)) > 2 * rms(between(quick, 0.6, 1))
    assert decibels(rms(slow) / rms(quick)) == pytest.approx(0, abs=1.5)


@pytest.mark.parametrize("rate", [22_050, 44_100, 96_000])
def test_a_room_is_the_same_in_blocks_of_any_size(rate):
    def rung(block):
        reverb = Reverb(rate, block, Room(1, 2, 15_000, 1000, 0.1))
        send, out = np.zeros(1 << 15, np.float32), np.zeros((2, 1 << 15), np.float32)
        send[100] = 1
        for first in range(0, len(send), block):
            reverb.process(send[first : first + block], out[:, first : first + block])
        return out

    assert 1e-4 < rms(rung(64)) < 0.01
    np.testing.assert_array_equal(rung(64), rung(4096))


def test_ducking_lowers_only_its_orbit():
    pad = {"s": "sine", "freq": 2000, "seconds": 1} | HELD
    ducker = cue(RATE // 2, postgain=0, duckorbit=2, duckdepth=0.25, duckattack=0.2)
    frames = sound(cue(orbit=2, pan=0, **pad), cue(pan=1, **pad), ducker)
    levels = [peak(frames[:, 0], at, at + 0.001) / 0.3 for at in (0.498, 0.502, 0.602, 0.71)]
    assert levels == pytest.approx([1, 0.5, 0.707, 1], abs=0.01)
    assert peak(frames[:, 1], 0.502, 0.503) == pytest.approx(0.3, abs=0.001)
