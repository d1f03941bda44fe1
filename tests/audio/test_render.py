import tracemalloc

import numpy as np
import pytest
import soundfile

from livebeat.audio.bank import SoundBank
from livebeat.audio.files import FORMATS
from livebeat.audio.render import MAX_TAIL_SECONDS, render
from livebeat.audio.server import core, manual_server
from livebeat.schedule.cue import RATE
from tests.audio.helpers import cue, peak, rms, sound

SONG = [cue(n * 20_011, s=["supersaw", "pink"][n % 2], note=45 + n, room=0.5, delay=0.3) for n in range(16)]
END = 7 * RATE


class NoBank:
    def prepare(self, cues):
        return cues


class BakingBank:
    def prepare(self, cues):
        with manual_server(8000, 64) as server:
            noise = core.Noise_base()
            server.process()
            del noise
        return cues


def test_a_wav_holds_the_engine_s_samples_and_reports_progress(tmp_path):
    shares = []
    render(iter(SONG), END, tmp_path / "song.wav", NoBank(), shares.append)
    frames, rate = soundfile.read(tmp_path / "song.wav", dtype="float32")
    assert (rate, soundfile.info(tmp_path / "song.wav").subtype) == (RATE, "FLOAT")
    np.testing.assert_array_equal(frames, sound(*SONG, seconds=7))
    assert shares == sorted(shares) and shares[0] < shares[-1] == 1


def test_the_samples_are_the_same_whether_or_not_the_bank_had_to_bake(tmp_path):
    render(SONG, END, tmp_path / "song.wav", BakingBank())
    np.testing.assert_array_equal(soundfile.read(tmp_path / "song.wav", dtype="float32")[0], sound(*SONG, seconds=7))


def test_drums_and_instruments_sound(tmp_path):
    render([cue(0, s="bd"), cue(4 * RATE, s="piano", note=60)], END, tmp_path / "song.wav", SoundBank(None, ()))
    frames = soundfile.read(tmp_path / "song.wav")[0]
    assert peak(frames, 0, 1) > 0.1 and peak(frames, 4, 5) > 0.03


@pytest.mark.parametrize(("name", "container"), [("a.flac", "FLAC"), ("a.ogg", "OGG"), ("a.MP3", "MP3")])
def test_other_formats(tmp_path, name, container):
    tone = cue(1000, s="sine", note=60)
    render([tone], RATE, tmp_path / name, NoBank())
    assert soundfile.info(tmp_path / name).format == container
    assert rms(soundfile.read(tmp_path / name)[0][:RATE] - sound(tone)) < rms(sound(tone)) / 10


def test_the_tail_is_kept_and_an_endless_one_is_faded():
    assert len(sound(seconds=2.5)) == 2.5 * RATE
    assert len(sound(cue(RATE // 2, 0.5, release=3))) == pytest.approx(4 * RATE, abs=3)
    frames = sound(cue(seconds=500, s="sine", note=69))
    assert len(frames) == pytest.approx((1 + MAX_TAIL_SECONDS) * RATE, abs=3)
    assert peak(frames[-100:]) < 0.001


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    def interrupted():
        yield from SONG
        raise KeyboardInterrupt

    path = tmp_path / "song.wav"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        render(interrupted(), END, path, NoBank())
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_full_disk_is_an_error_and_leaves_nothing(tmp_path, suffix):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, limits[1]))
    try:
        with pytest.raises(OSError, match="song"):
            render([cue(seconds=2, s="white")], 2 * RATE, tmp_path / f"song{suffix}", NoBank())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(tmp_path.iterdir())


def test_a_bad_name_is_explained(tmp_path):
    with pytest.raises(ValueError, match=r"\.wav, \.flac"):
        render([], END, tmp_path / "song.txt", NoBank())
    with pytest.raises(FileNotFoundError, match=r"song\.wav"):
        render([], END, tmp_path / "missing" / "song.wav", NoBank())


def test_memory_does_not_grow_with_length(tmp_path):
    def most_bytes(seconds):
        tracemalloc.start()
        render((cue(n * RATE) for n in range(seconds)), seconds * RATE, tmp_path / "song.wav", NoBank())
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # Thirty seconds of frames are 11 MB. The peak varies by one stretch, which the encoder may or may not still hold.
    assert most_bytes(40) < most_bytes(10) + 3e6
