"""The audio process, in real time."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import soundfile

from livebeat.audio import link
from livebeat.audio.bank import SoundBank
from livebeat.audio.output import AudioOutput, State
from livebeat.schedule.cue import RATE
from tests.audio.helpers import HELD, cue, loudest_hz, peak, sound
from tests.machine import require, sound_server

pytestmark = pytest.mark.realtime

SONG = [cue(n * 2503, 0.1, s=["bd", "white", "supersaw", "hh"][n % 4], note=36 + n, delay=0.3) for n in range(16)]
TONE = cue(0, 60, s="sine", freq=1000, **HELD)


def wait(output, condition):
    deadline = time.perf_counter() + 30
    while output.poll() or not condition():
        assert time.perf_counter() < deadline, (output.state, output.problem)
        time.sleep(0.005)


def position(output):
    return output.position(time.perf_counter())


def play_until(output, sample):
    wait(output, lambda: position(output) >= sample)


def from_last_onset(frames, length):
    """The frames from the last place where sound follows silence for good."""
    sounding = np.flatnonzero(frames[:, 0])
    onsets = sounding[np.diff(sounding, prepend=-RATE) > RATE // 10]
    return frames[onsets[-1] - 1 :][:length]


@pytest.fixture
def silent(no_device):
    with closing(AudioOutput()) as output:
        yield output


def test_the_speakers_and_the_recording_get_the_offline_render(speakers, tmp_path):
    song = SoundBank(None, ()).prepare(SONG)
    expected = sound(*song)[:RATE]
    with speakers.recording() as heard, closing(AudioOutput()) as output:
        output.record(tmp_path / "take.wav")
        output.start(-777, cues=[cue(0, 9, gain=20, room=1, delay=1)])
        play_until(output, 5000)
        output.start(-RATE // 4 - 3, cues=song)
        play_until(output, 1.4 * RATE)
        assert (output.state, output.problem, output.late_cues, output.rate) == (State.PLAYING, None, 0, RATE)
        assert output.device in output.devices and output.latency_ms > 0
        played = heard()
    np.testing.assert_array_equal(from_last_onset(soundfile.read(tmp_path / "take.wav")[0], RATE), expected)
    # A busy machine may make the sound server wait, which adds silence. pyo's own volume is a millionth below 1.
    played = played[np.abs(played).max(axis=1) > 0]
    expected = expected[np.abs(expected).max(axis=1) > 0]
    first = np.flatnonzero(np.isclose(played[:, 0], expected[0, 0], rtol=2e-6, atol=0))[-1]
    np.testing.assert_allclose(played[first:][: len(expected)], expected, atol=1e-6)


def test_a_device_at_44100_keeps_song_time_and_pitch(monkeypatch):
    require("pulseaudio", "pactl", "parec")
    monkeypatch.setattr(link, "_ATTEMPTS", (1,))  # as if it had refused 48000
    with sound_server(44_100) as speakers, monkeypatch.context() as patch:
        for name, value in speakers.env.items():
            patch.setenv(name, value)
        with closing(AudioOutput()) as output:
            output.start(10 * RATE, cues=[cue(10 * RATE + 4800, 60, s="sine", freq=882)])
            play_until(output, 10.3 * RATE)
            assert (output.state, output.rate) == (State.PLAYING, 44_100)
            assert position(output) < 11 * RATE
            wait(output, lambda: loudest_hz(output.scope()[:, 0]) == 960)  # measured as if at 48000


def test_a_lost_sound_server_is_noticed_and_found_again(speakers):
    with closing(AudioOutput("unplugged")) as output:
        output.start(0, cues=[TONE])
        play_until(output, 1000)
        assert output.state is State.PLAYING and "unplugged" in output.problem
        speakers.stop()
        wait(output, lambda: output.state is State.LOST)
        held = position(output)
        speakers.start()
        output.reconnect()
        wait(output, lambda: output.state is State.PLAYING)
        assert position(output) == held
        output.start(round(held))
        play_until(output, held + 1000)


def test_with_no_device_it_says_so_and_all_else_works(silent):
    silent.start(-100, speed=0.5, cues=[TONE])
    assert (silent.state, position(silent)) == (State.BOOTING, -100)
    play_until(silent, 4000)
    assert silent.state is State.SILENT and "No sound device" in silent.problem
    now = time.perf_counter()
    assert silent.position(now + 1) - silent.position(now) == pytest.approx(RATE / 2, rel=0.15)
    wait(silent, lambda: peak(silent.scope()) > 0.29)
    silent.set_volume(0.5)
    silent.set_track_gain("a", 0.5)
    wait(silent, lambda: peak(silent.scope()) == pytest.approx(0.075, 0.01))
    silent.replace(0, [cue(round(position(silent)) + RATE // 2, 60, "b", s="sine", freq=3000)])
    wait(silent, lambda: abs(loudest_hz(silent.scope()[:, 0]) - 3000) < 10)
    assert silent.replaced_from > 0 == silent.late_cues
    silent.send([cue(silent.replaced_from)])
    wait(silent, lambda: silent.late_cues == 1)
    silent.stop()
    held = position(silent)
    wait(silent, lambda: peak(silent.scope()) == 0)
    silent.play_now(TONE.voice)
    wait(silent, lambda: peak(silent.scope()) > 0)
    assert position(silent) == held


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a folder in memory")
def test_it_boots_with_no_disk_on_a_python_that_has_no_memfd(no_device, monkeypatch, tmp_path):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    with closing(AudioOutput()) as output:
        wait(output, lambda: output.state is State.SILENT)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_fault_of_ours_while_booting_counts_as_lost_sound(monkeypatch):
    monkeypatch.setattr(link.Link, "_converse", None)
    with closing(AudioOutput()) as output:
        wait(output, lambda: output.state is State.LOST)


def test_a_crash_while_looking_for_devices_ends_in_silence_too(no_device, tmp_path, monkeypatch):
    monkeypatch.setattr(link, "_ATTEMPTS", link._ATTEMPTS[-2:])
    (tmp_path / "alsa.conf").write_text("")  # PortAudio aborts on this
    with closing(AudioOutput()) as output:
        output.start(0)
        play_until(output, 100)
        assert output.state is State.SILENT


def test_a_killed_engine_leaves_a_valid_recording_which_goes_on_in_another_file(silent, tmp_path):
    silent.record(tmp_path / "jam.wav")
    silent.start(0, cues=[TONE])
    wait(silent, lambda: (tmp_path / "jam.wav").exists() and (tmp_path / "jam.wav").stat().st_size > 200_000)
    os.kill(silent.pid, signal.SIGKILL)
    wait(silent, lambda: silent.state is State.LOST)
    assert "stopped" in silent.problem
    assert peak(soundfile.read(tmp_path / "jam.wav")[0]) > 0.29
    silent.start(0, cues=[TONE])
    wait(silent, lambda: peak(silent.scope()) > 0.29)
    silent.stop_recording()
    wait(silent, lambda: silent.recording is None)
    assert peak(soundfile.read(tmp_path / "jam-2.wav")[0]) > 0.29
    silent.record(tmp_path / "missing" / "jam.wav")
    wait(silent, lambda: silent.recording is None)
    assert "missing" in silent.recording_problem and silent.state is State.SILENT


def test_a_recording_is_written_even_if_it_is_closed_while_booting(silent, tmp_path):
    silent.record(tmp_path / "short.flac")
    silent.close()
    assert soundfile.info(tmp_path / "short.flac").samplerate == RATE


PARENT = """
import signal, sys, time
from livebeat.audio.output import AudioOutput
signal.signal(signal.SIGINT, lambda *_: None)
output = AudioOutput()
output.start(0)
for _ in sys.stdin:
    until = output.position(time.perf_counter()) + 5000
    while output.position(time.perf_counter()) < until and output.state != "lost":
        output.poll()
        time.sleep(0.01)
    print(output.pid, output.state, flush=True)
"""


def is_alive(pid):
    try:
        return ") Z" not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def test_it_ignores_ctrl_c_and_never_outlives_its_parent(no_device):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes) as parent:

        def ask():
            print(file=parent.stdin, flush=True)
            return parent.stdout.readline().split()

        pid, _ = ask()
        os.killpg(parent.pid, signal.SIGINT)
        assert ask() == [pid, "silent"]
        parent.kill()
    deadline = time.perf_counter() + 10
    while is_alive(pid):
        assert time.perf_counter() < deadline
        time.sleep(0.02)
