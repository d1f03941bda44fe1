"""Sound servers of each kind, and what happens when they or the game stop."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import numpy as np
import pytest
import soundfile

from livebeat.audio import link
from livebeat.audio.devices import default_output_of
from livebeat.audio.output import AudioOutput, State
from livebeat.audio.server import pyo
from livebeat.schedule.cue import RATE
from tests.audio.helpers import HELD, cue, loudest_hz, peak
from tests.machine import group_is_gone, processes_in_group, running
from tests.other_servers import jack, pipewire
from tests.waiting import wait_until

pytestmark = pytest.mark.realtime

LIVEBEAT = sys.executable, "-m", "livebeat"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
TONE = cue(0, 60, s="sine", freq=1000, **HELD)


def wait(output, condition):
    wait_until(lambda: output.poll() or condition())


def read_until(stream, words):
    assert any(words in line for line in stream), words


def engines(game):
    return [pid for pid, command in processes_in_group(game.pid).items() if "livebeat.audio.process" in command]


@pytest.mark.parametrize(
    ("server", "rate"),
    [(partial(jack, 44_100), 44_100), (partial(jack, 96_000), 96_000), (pipewire, RATE)],
    ids=["JACK", "JACK at 96 kHz", "PipeWire"],
)
def test_it_plays_in_tune_on_other_servers(monkeypatch, server, rate):
    with server() as env:
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        with closing(AudioOutput()) as output:
            output.start(0, cues=[TONE])
            wait(output, lambda: output.position(time.perf_counter()) > RATE // 4)
            assert (output.state, output.problem, output.rate) == (State.PLAYING, None, rate)
            assert loudest_hz(output.scope()[:, 0]) * rate / RATE == pytest.approx(1000, abs=rate / 3200)


def test_a_server_with_no_sink_is_soon_given_up(monkeypatch):
    monkeypatch.setattr(link, "_ATTEMPTS", link._ATTEMPTS[1:3])
    monkeypatch.setattr(link, "_BOOT_TIMEOUT_SECONDS", 600)  # which is only the last resort
    with pipewire(with_sink=False) as env:
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        with closing(AudioOutput()) as output:
            wait(output, lambda: output.state is not State.BOOTING)
            assert (output.state, "could not be opened" in output.problem) == (State.SILENT, True)


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA is Linux's")
def test_with_no_alsa_plugins_a_running_server_is_no_crash(speakers, tmp_path, monkeypatch):
    monkeypatch.setenv("ALSA_PLUGIN_DIR", str(tmp_path))
    with closing(AudioOutput()) as output:
        output.start(0, cues=[TONE])
        wait(output, lambda: peak(output.scope()) > 0.29)
        assert "pulse" not in output.devices


def test_a_hosts_default_device_is_read_from_pyos_listing(speakers):
    alsa, wasapi = 8, 13
    assert (default_output_of(alsa), default_output_of(wasapi)) == (pyo.pa_get_default_output(), None)


def test_a_terminal_jam_is_heard_again_when_the_server_is_back(speakers, tmp_path):
    command = *LIVEBEAT, "jam", "--terminal", "--record", tmp_path / "take.flac"
    with running(*command, start_new_session=True, **PIPES) as jam:
        print('s("square*8")', file=jam.stdin, flush=True)
        read_until(jam.stdout, "playing")
        speakers.stop()
        read_until(jam.stderr, "until it is back")
        wait_until(lambda: any(take.stat().st_size > 10_000 for take in tmp_path.glob("take-2.flac")))
        speakers.start()
        read_until(jam.stderr, "The sound device is back")
        with speakers.recording() as heard:
            wait_until(lambda: np.abs(heard()).max(initial=0) > 0.05)
        assert "Traceback" not in jam.communicate()[1]
    wait_until(lambda: group_is_gone(jam.pid))
    takes = sorted(tmp_path.glob("take*.flac"))
    assert [take.name for take in takes] == ["take-2.flac", "take-3.flac", "take.flac"]
    assert all(soundfile.read(take)[0].any() for take in takes[:2])  # PortAudio may crash before the first is closed


def test_a_level_outlives_a_killed_engine_and_a_stop_of_all_its_processes(speakers, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    song, report = tmp_path / "song.strudel", tmp_path / "report.json"
    song.write_text('setcps(1)\nnote("c2 e2 g2 b2").s("square").gain(2).clip(0.5)')
    options = "--cycles", "2", "--difficulty", "expert", "--autoplay", "--report", report
    with speakers.recording() as heard, running(*LIVEBEAT, "play", song, *options, start_new_session=True) as game:
        wait_until(lambda: heard().any())
        os.kill(*engines(game), signal.SIGKILL)
        before = len(heard()) + RATE // 2
        wait_until(lambda: heard()[before:].any())
        os.killpg(game.pid, signal.SIGSTOP)
        time.sleep(2)  # the fault itself: longer than a level goes on without a frame
        os.killpg(game.pid, signal.SIGCONT)
        assert game.wait() == 0
    wait_until(lambda: group_is_gone(game.pid))
    result = json.loads(report.read_text())
    assert (result["notes"], result["sound"]) == (8, "playing")
    assert result["max_combo"] > 0  # how exactly the keys land is for the benchmarks to say
