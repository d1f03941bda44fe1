"""Which buffer a cue gets, and the cache that holds it."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from benchmarks.instruments import cents_off
from livebeat import folders
from livebeat.audio import store
from livebeat.audio.bank import SoundBank
from livebeat.audio.render import render, render_frames
from livebeat.schedule.cue import RATE, Cue
from livebeat.sounds.voice import voice_for


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, and not the one that other tests share."""
    monkeypatch.setenv("LIVEBEAT_HOME", str(tmp_path))
    return folders.cache() / "instruments"


def cue(seconds=0.25, at=0, **value):
    return Cue(at, at + round(seconds * RATE), "track", voice_for(value, seconds, 0.5))


def buffer_of(bank=None, **value):
    return (bank or SoundBank()).prepare([cue(**value)])[0].voice.buffer


def played(**value):
    one = cue(**value)
    return render_frames(SoundBank().prepare([one]), one.end_sample)[:, 0]


def test_an_instrument_s_note_above_hearing_is_silent_and_does_not_alias():
    assert played(s="gm_pad_halo", note=120).any()
    assert not played(s="gm_pad_halo", note=160).any()


def test_only_what_the_cues_need_is_baked(cache):
    cues = [
        cue(s="bd"),
        cue(s="bd", gain=0.3),
        cue(s="sawtooth"),
        *(cue(s="piano", note=note) for note in (59, 62, 72)),
    ]
    prepared = SoundBank().prepare(cues)
    assert [each._replace(voice=each.voice._replace(buffer=None)) for each in prepared] == cues
    assert [each.voice.buffer and each.voice.buffer.root for each in prepared] == [36, 36, None, 60, 60, 72]
    assert len(list(cache.iterdir())) == 3


@pytest.mark.parametrize(("name", "note"), [("piano", 61), ("gm_oboe", 74.5), ("gm_electric_bass_finger", 33)])
def test_an_instrument_plays_the_true_pitch(name, note):
    assert abs(cents_off(played(s=name, note=note, seconds=1), RATE, 440 * 2 ** ((note - 69) / 12), False)) < 5


@pytest.mark.parametrize(("note", "heard"), [(36, 48), (41, 53), (67, 67)])
def test_a_stand_in_stays_in_key_and_in_its_range(note, heard):
    hz = 440 * 2 ** ((heard - 69) / 12)
    samples = played(s="my_flute", note=note, seconds=1)
    assert np.abs(np.fft.rfft(samples, RATE)).argmax() == pytest.approx(hz, abs=1.5)


@pytest.mark.parametrize("name", ["vox", "kick", "nothing_telling"])
def test_a_late_slice_of_a_stand_in_is_heard(name):
    assert np.array_equal(played(s=name, begin=0.9, end=0.91, speed=0.03, unit="c"), played(s=name))


@pytest.mark.parametrize("name", ["qa", "qb", "qc", "qd", "qe", "qf"])
def test_a_tune_on_a_name_that_tells_nothing_is_in_key(name):
    hz = np.abs(np.fft.rfft(played(s=name, note=45), RATE)).argmax()
    assert min(abs(hz / a - 1) for a in (220, 440)) < 0.01


def test_a_break_is_really_sliced():
    assert len(played(s="breaks", begin=0.5, end=0.75)) == pytest.approx(len(played(s="breaks")) / 4, rel=0.03)


def test_a_drum_is_repitched_from_note_36():
    assert len(played(s="cr", note=48)) == pytest.approx(len(played(s="cr")) / 2, rel=0.02)


def test_a_piano_rings_out_and_a_soundfont_is_let_go():
    assert len(played(s="gm_piano", note=60)) < RATE < 3 * RATE < len(played(s="piano", note=60))


def test_a_held_note_goes_round_its_loop_without_a_click():
    samples = played(s="gm_drawbar_organ", note=62, seconds=5)[RATE // 5 : 5 * RATE]
    roughness = np.abs(np.diff(samples, 4)).reshape(-1)[: 46 * 4800].reshape(46, -1).max(axis=1)
    assert roughness.max() < 2 * np.median(roughness)
    assert np.abs(samples[-4800:]).max() > 0.05


def test_baking_in_the_middle_of_a_render_changes_nothing(cache, tmp_path):
    cues = [cue(s="sawtooth", room=0.5, seconds=7), cue(s="sd", at=3 * RATE), cue(s="gm_flute", note=70, at=6 * RATE)]
    for name in ("baking.wav", "cached.wav"):
        render(cues, 7 * RATE, tmp_path / name, SoundBank())
    assert np.array_equal(soundfile.read(tmp_path / "baking.wav")[0], soundfile.read(tmp_path / "cached.wav")[0])


def test_a_name_never_becomes_a_path(cache):
    assert buffer_of(s="../../kick\0").path.parent == cache


def test_a_cached_file_is_not_made_again(cache):
    path = buffer_of(s="sd").path
    inode = path.stat().st_ino
    assert buffer_of(s="sd").path.stat().st_ino == inode


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda whole: whole[:999], lambda whole: whole[:999] + bytes(len(whole) - 999)]
)
def test_a_damaged_file_is_made_again(cache, damage):
    path = buffer_of(s="sd").path
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert buffer_of(s="sd").path.read_bytes() == whole


def test_the_cache_may_be_deleted_during_a_jam(cache):
    bank = SoundBank()
    buffer_of(bank, s="sd")
    shutil.rmtree(cache)
    assert np.load(buffer_of(bank, s="sd").path).any()


def test_a_cache_that_cannot_be_written_still_gives_sound(cache):
    cache.parent.write_text("a file where the folder should be")
    assert np.load(buffer_of(s="sd").path).any()


def test_with_every_disk_full_the_cue_has_no_buffer_and_nothing_is_left_behind(cache, monkeypatch):
    def fill_up(path, _):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert buffer_of(s="cp") is None
    assert not list(cache.iterdir())


def test_the_files_used_longest_ago_make_room(cache, monkeypatch):
    paths = [buffer_of(s=name).path for name in ("cr", "rd", "oh")]
    for age, path in enumerate(paths):
        os.utime(path, (1000 + age, 1000 + age))
    monkeypatch.setattr(store, "MOST_BYTES", sum(path.stat().st_size for path in paths))
    SoundBank().prepare([cue(s="cr"), cue(s="hh")])
    assert [path.exists() for path in paths] == [True, False, True]


def test_two_processes_bake_the_same_files_at_once(cache):
    script = "from benchmarks.instruments import SoundBank, band_cues; SoundBank().prepare(band_cues(30))"
    bakers = [subprocess.Popen([sys.executable, "-c", script], cwd=Path(__file__).parents[2]) for _ in range(2)]
    assert [baker.wait() for baker in bakers] == [0, 0]
    assert {path.suffix for path in cache.iterdir()} == {".npy"}
    theirs = buffer_of(s="tr909_sd").path.read_bytes()
    shutil.rmtree(cache)
    assert buffer_of(s="tr909_sd").path.read_bytes() == theirs
