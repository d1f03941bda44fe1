"""The baked sounds, judged by their samples."""

import tomllib

import numpy as np
import pytest

from benchmarks.instruments import cents_off, instruments, loudness_db
from livebeat import folders
from livebeat.audio.instruments.bake import bake
from livebeat.audio.instruments.built_in import take_for
from livebeat.audio.instruments.library import load_patch, variant_count
from livebeat.sounds.catalogue import KIT_PIECES, Kind, banks, lookup, names

A_BANK_FOR_EACH_KIT = list({kit: bank for bank, kit in banks().items()}.values())
KIT_DRUMS = [lookup(piece, bank) for bank in A_BANK_FOR_EACH_KIT for piece in KIT_PIECES]
PERCUSSION = list({sound.patch: sound for sound in map(lookup, names()) if sound.patch and sound.role}.values())
SWELLING = {"reverse_cymbal", "surf"}


def baked(name, bank=None, **choice):
    take = take_for(lookup(name, bank), **choice)[1]
    return bake(take).mean(axis=0), take


def spectrum(samples, rate):
    return np.fft.rfftfreq(len(samples), 1 / rate), np.abs(np.fft.rfft(samples)) ** 2


def centroid_hz(samples, rate):
    hz, power = spectrum(samples * np.hanning(len(samples)), rate)
    return np.average(hz, weights=np.sqrt(power))


def share(samples, rate, low_hz, high_hz):
    hz, power = spectrum(samples, rate)
    return power[(hz >= low_hz) & (hz < high_hz)].sum() / power.sum()


def rms_db(samples):
    return 10 * np.log10(np.mean(samples.astype(float) ** 2))


def test_the_catalogue_and_the_definitions_list_the_same_patches():
    def read(path):
        return tomllib.loads(path.read_text(encoding="utf-8"))

    listed = [patch for heading in read(folders.ASSETS / "sounds" / "names.toml").values() for patch in heading]
    defined = [patch for path in (folders.ASSETS / "instruments").glob("*.toml") for patch in read(path)]
    assert sorted(listed) == sorted([patch for patch in defined if patch != "all"] + list(KIT_PIECES))
    assert all(load_patch(patch, variant=index).layers for patch in listed for index in range(variant_count(patch)))


def test_every_drum_starts_at_once_and_ends_in_silence():
    for sound in KIT_DRUMS + PERCUSSION:
        samples = bake(take_for(sound)[1])[0]
        peak = np.abs(samples).max()
        assert 0.2 < peak * sound.level <= 1.001, sound.name
        assert np.abs(samples[-8:]).max() < 0.005, sound.name
        assert abs(samples[len(samples) // 2 :].mean()) < 0.003, sound.name
        if sound.patch not in SWELLING:
            assert np.abs(samples[:96]).max() > peak / 200, sound.name


def test_every_kit_has_its_own_drums_and_n_varies_them():
    for piece in ("bd", "sd", "hh", "cp"):
        assert len({baked(piece, bank)[0].tobytes() for bank in A_BANK_FOR_EACH_KIT}) == len(A_BANK_FOR_EACH_KIT)
    for sound in KIT_DRUMS:
        count = variant_count(sound.patch, sound.kit)
        assert len({take_for(sound, index)[0] for index in range(count)}) >= 4, sound.name
        assert take_for(sound, count) == take_for(sound, 0)


@pytest.mark.parametrize("bank", A_BANK_FOR_EACH_KIT)
def test_the_kick_thumps_and_the_hat_is_bright(bank):
    kick, take = baked("bd", bank)
    assert share(kick, take.rate, 35, 150) > 0.75
    assert rms_db(kick[:2400]) > -8
    assert share(baked("hh", bank)[0], take.rate, 4000, 24_000) > 0.75


@pytest.mark.parametrize("bank", [None, "tr909", "tr808", "tr606", "linn"])
def test_an_open_hat_is_metal_and_not_hiss(bank):
    samples, take = baked("oh", bank)
    hz, power = spectrum(samples[:16384] * np.hanning(16384), take.rate)
    power = power[(hz > 7000) & (hz < 9500)]
    flatness = np.exp(np.log(power).mean()) / power.mean()
    assert flatness < 0.25  # white noise has 0.56


def test_the_808_kick_rings_longer_than_the_909s_and_the_linns_is_shortest():
    assert len(baked("bd", "tr808")[0]) > 1.5 * len(baked("bd", "tr909")[0]) > 2 * len(baked("bd", "linn")[0])


def test_a_break_has_a_hit_at_the_start_of_each_slice():
    samples, _ = baked("some_break")
    for piece in np.array_split(samples, 16):
        assert rms_db(piece[:1200]) > -26
    beats = np.array_split(samples, 8)
    assert share(beats[0], 48_000, 0, 120) > 0.5 > share(beats[1], 48_000, 0, 120)


@pytest.mark.parametrize(
    ("place", "sound"), list(enumerate(instruments())), ids=lambda each: getattr(each, "patch", "")
)
def test_an_instrument_is_in_tune_even_and_prompt(place, sound):
    for note in (48 + 6 * (place % 3), 72 + 12 * (place % 3)):
        take = take_for(sound, note=note)[1]
        channels = bake(take)
        samples = channels.mean(axis=0)
        start = take.loop[0] if take.loop else 0
        assert abs(cents_off(samples[start:], take.rate, 440 * 2 ** ((note - 69) / 12), take.loops)) < 5
        assert -15.5 < loudness_db(channels, take.rate) < -8.5
        assert np.abs(samples[: take.rate // 100]).max() > 0.005
        if sound.kind is Kind.SUSTAINED:
            assert take.loop[1] == len(samples)
            # Across the seam, the wave goes on just as it did when it first came to the loop.
            assert np.abs(channels[:, -8:] - channels[:, start - 8 : start]).max() < 0.002
            seam = take.rate // 10
            assert abs(rms_db(samples[-seam:]) - rms_db(samples[start - seam : start])) < 1.5
        else:
            assert np.abs(samples[-8:]).max() < 0.001


@pytest.mark.parametrize("name", ["gm_woodblock", "gm_orchestra_hit"])
def test_a_short_low_note_is_in_tune(name):
    take = take_for(lookup(name), note=30)[1]
    assert abs(cents_off(bake(take).mean(axis=0), take.rate, take.hz, take.loops)) < 5


@pytest.mark.parametrize("note", [-128, 24, 108, 256])
def test_notes_at_and_past_the_ends_of_the_range_still_sound(note):
    for name in ("piano", "gm_epiano2", "gm_pad_halo", "gm_flute", "gm_drawbar_organ", "gm_glockenspiel", "gm_tuba"):
        assert 0.1 < np.abs(baked(name, note=note)[0]).max() < 3


@pytest.mark.parametrize("name", ["gm_lead_2_sawtooth", "gm_synth_bass_2", "gm_epiano2", "gm_clavinet", "wt_vgame"])
def test_a_high_note_has_nothing_between_its_harmonics(name):
    samples, take = baked(name, note=102)
    samples = samples[2400:14_400] * np.blackman(12_000)
    hz, power = spectrum(samples, take.rate)
    between = np.abs((hz / take.hz + 0.5) % 1 - 0.5) > 0.08
    assert power[between].sum() / power.sum() < 1e-5


@pytest.mark.parametrize("name", ["piano", "gm_epiano1", "gm_epiano2", "gm_trumpet", "gm_marimba", "gm_acoustic_bass"])
def test_a_soft_note_is_duller(name):
    soft, medium, hard = (centroid_hz(baked(name, velocity=velocity)[0][:8000], 1) for velocity in (0.3, 0.6, 1))
    assert soft < medium < hard


def test_the_piano_is_stretched_and_decays_in_two_stages():
    samples, take = baked("piano", note=60)
    assert 10 < cents_off(samples, take.rate, 7 * take.hz, loops=False) < 25
    levels = [rms_db(part) for part in samples[: 2 * take.rate].reshape(8, -1)]
    assert levels[0] - levels[2] > 1.5 * (levels[5] - levels[7]) > 0


def test_a_take_does_not_depend_on_what_was_baked_before():
    sounds = [lookup(name) for name in ("sd", "gm_flute", "piano", "tr808_oh", "gm_pad_warm", "linn_bd")]
    forwards = [bake(take_for(sound)[1]).tobytes() for sound in sounds]
    assert [bake(take_for(sound)[1]).tobytes() for sound in reversed(sounds)] == forwards[::-1]
