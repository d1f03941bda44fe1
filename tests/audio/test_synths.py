import numpy as np
import pytest

from livebeat.schedule.cue import RATE
from livebeat.sounds.catalogue import lookup, names
from livebeat.sounds.sources import SYNTHS
from tests.audio.helpers import HELD, amplitude_at, between, cue, decibels, loudest_hz, note, peak, rms, sound, spectrum


def test_every_synth_in_the_catalogue_is_built():
    assert {lookup(name).synth for name in names()} - {None} == SYNTHS.keys()


@pytest.mark.parametrize("name", SYNTHS)
def test_every_synth_sounds_and_ends(name):
    frames = sound(cue(1000, 0.3, s=name, density=5))
    assert not frames[:1000].any()
    assert 0.02 < peak(frames) < 0.99
    assert not between(frames, 0.6, 1).any()


@pytest.mark.parametrize("name", ["sine", "triangle", "square", "sawtooth", "pulse", "z_sine", "z_square"])
def test_in_tune(name):
    assert loudest_hz(note(s=name, note="a4")[:RATE]) == 440


@pytest.mark.parametrize("name", ["triangle", "square", "sawtooth", "pulse"])
def test_waves_do_not_alias(name):
    hz, amplitudes = spectrum(between(note(s=name, freq=2637, **HELD), 0.1, 0.9))
    off_harmonic = np.abs((hz + 1318) % 2637 - 1318) > 150
    assert decibels(amplitudes[off_harmonic].max() / amplitudes.max()) < -90


def test_the_envelope_is_straight_lines():
    frames = note(0.5, s="sine", freq=2000, gain=1, attack=0.1, decay=0.1, sustain=0.5, release=0.2)
    levels = [peak(frames, at - 0.0005, at + 0.0005) / 0.3 for at in (0.05, 0.1, 0.15, 0.4, 0.6)]
    assert levels == pytest.approx([0.5, 1, 0.75, 0.5, 0.25], abs=0.01)
    assert len(frames) == pytest.approx(0.7 * RATE, abs=3)


def test_a_note_let_go_during_its_attack_falls_from_where_it_is():
    assert peak(note(0.1, s="sine", freq=2000, gain=1, attack=0.4, release=0.2)) == pytest.approx(0.075, abs=0.001)


def test_n_counts_harmonics():
    samples = note(s="sawtooth", freq=200, n=3, **HELD)
    assert amplitude_at(samples, 600) == pytest.approx(amplitude_at(samples, 200) / 3, rel=0.01)
    assert amplitude_at(samples, 800) < 1e-5


def test_a_supersaw_is_detuned_and_leans_its_saws_to_both_sides():
    frames = between(sound(cue(seconds=1, s="supersaw", freq=1000, unison=2, detune=2, spread=1)), 0.1, 0.9)
    assert {loudest_hz(frames[:, 0]), loudest_hz(frames[:, 1])} == {944, 1059}


def test_pulse_width():
    assert np.mean(note(s="pulse", freq=100, pw=0.8) < -0.05) == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize(("name", "slope_db"), [("white", 6), ("pink", 0), ("brown", -5.5)])
def test_noise_colours(name, slope_db):
    hz, amplitudes = spectrum(note(s=name, **HELD))
    low, high = (np.linalg.norm(amplitudes[(hz > edge) & (hz < 2 * edge)]) for edge in (600, 2400))
    assert decibels(high / low) == pytest.approx(slope_db, abs=1)


def test_noise_differs_from_hit_to_hit():
    frames = sound(*(cue(hit * 4800, 0.05, s="white") for hit in range(10)))
    assert len({hit.tobytes() for hit in frames.reshape(10, -1)}) > 3


def test_fm_has_the_sidebands_of_its_index():
    samples = note(s="sine", freq=1000, fmi=1, fmh=0.2, **HELD)
    assert [amplitude_at(samples, hz) / 0.3 for hz in (1000, 1200, 600)] == pytest.approx(
        [0.765, 0.44, 0.115], abs=0.01
    )


@pytest.mark.parametrize(
    ("value", "at", "hz"),
    [
        ({"vib": 1, "vibmod": 12}, 0.25, 2000),
        ({"vib": 1, "vibmod": 12}, 0.75, 500),
        ({"penv": 12}, 0.1, 707),
        ({"penv": 12}, 0.5, 1000),
        ({"penv": 12, "pdecay": 0.8}, 0.4, 1414),
        ({"s": "z_sine", "slide": 1}, 0.5, 1250),
        ({"s": "z_sine", "pitchJump": 500, "pitchJumpTime": 0.3}, 0.5, 1500),
    ],
)
def test_pitch_bends(value, at, hz):
    samples = note(**{"s": "sine", "freq": 1000} | value)
    assert loudest_hz(between(samples, at - 0.01, at + 0.01)) == pytest.approx(hz, rel=0.01)


def test_zcrush_holds_every_sample_equally_long():
    samples = note(s="z_sine", freq=103, zcrush=0.3, **HELD)[300:24_000]
    assert set(np.diff(np.flatnonzero(np.diff(samples)))) == {30}


def test_the_synth_kick_falls_to_its_note():
    samples = note(0.01, s="sbd", note="a1", decay=1)
    assert loudest_hz(between(samples, 0, 0.03)) > 150
    assert loudest_hz(between(samples, 0.3, 0.8)) == 55


def test_a_note_too_long_to_keep_is_whole():
    frames = sound(cue(77, 12.5, s="sine", freq=1000, **HELD))[:, 0]
    assert rms(frames[1000 : 1000 + 12 * RATE] - np.tile(frames[1000:1048], 12_000)) < 1e-5
    assert np.flatnonzero(frames)[[0, -1]] == pytest.approx([78, 77 + 12.51 * RATE], abs=2)
