"""The real command, with its threads and processes."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.machine import group_is_gone, require, running
from tests.waiting import wait_until

pytestmark = pytest.mark.realtime

SONG = 'setcps(1)\nnote("c4 e4 g4 b4").s("sine")'


@pytest.fixture
def play(tmp_path):
    (tmp_path / "song.strudel").write_text(SONG)
    return sys.executable, "-m", "livebeat", "play", tmp_path / "song.strudel"


def finish(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("has_runtime_folder", [False, True])
def test_with_no_display_it_names_what_works(play, monkeypatch, tmp_path, has_runtime_folder):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    if has_runtime_folder:
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    done = finish(*play)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("livebeat: There is no display")
    assert "jam --terminal" in done.stderr


def test_autoplay_writes_a_report_on_the_dummy_driver(play, tmp_path, monkeypatch, speakers):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    done = finish(*play, "--cycles", "1", "--difficulty", "expert", "--autoplay", "--report", tmp_path / "report.json")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["notes"] == sum(report["judgements"].values()) == 4
    assert report["max_combo"] > 0  # how exactly the keys land is for the benchmarks to say
    assert 0 < report["frame_ms"]["p50"] <= report["frame_ms"]["p99"]
    assert {"accuracy", "mean_error_ms", "late_cues"} <= set(report)


def test_a_broken_song_is_a_message(play, monkeypatch, speakers):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    play[-1].write_text('s("bd"')
    done = finish(*play)
    assert done.returncode == 1
    assert "song.strudel:1:" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("way_out", ["Ctrl+C", "closing"])
def test_leaving_ends_every_process(play, display, speakers, way_out):
    with running(*play, start_new_session=True, stderr=subprocess.PIPE, text=True) as game:
        wait_until(lambda: finish("xdotool", "search", "--onlyvisible", "--class", "livebeat").stdout)
        if way_out == "Ctrl+C":
            os.killpg(game.pid, signal.SIGINT)
        else:
            game.terminate()  # SDL turns this into the event of a closed window
        assert "Traceback" not in game.communicate(timeout=60)[1]
    wait_until(lambda: group_is_gone(game.pid))


def test_keys_are_named_as_the_layout_prints_them(display, monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER")  # so that the window has to find the display itself
    require("setxkbmap")
    program = "from livebeat.ui.window import Window; print(ascii([Window().key_names[code] for code in (4, 80)]))"
    subprocess.run(["setxkbmap", "fr"], check=True)
    assert finish(sys.executable, "-c", program).stdout.strip() == ascii(["Q", "←"])


def test_ctrl_c_just_as_the_drawing_thread_starts(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    program = """
import signal
from concurrent.futures import ThreadPoolExecutor
from livebeat.ui import launch, loop

class Interrupted(ThreadPoolExecutor):
    def submit(self, *job):
        future = super().submit(*job)
        signal.raise_signal(signal.SIGINT)
        return future

loop.ThreadPoolExecutor = Interrupted
try:
    launch.open_game()
except KeyboardInterrupt:
    print("ended")
"""
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60).stdout == "ended\n"
    )
