"""A sound server and a display with no hardware behind them, for tests and benchmarks."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def processes_in_group(leader):
    """The command line of each that still runs, by its id."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            state, _, group = (folder / "stat").read_text().rpartition(")")[2].split()[:3]
            if int(group) == leader and state != "Z":
                found[int(folder.name)] = (folder / "cmdline").read_text()
    return found


def group_is_gone(leader):
    return not processes_in_group(leader)


class Speakers:
    """A private PulseAudio server that plays in real time to a null sink."""

    def __init__(self, folder, rate):
        self.folder, self.rate, self.process = folder, rate, None
        self.env = {"PULSE_SERVER": f"unix:{folder}/socket", "PULSE_LATENCY_MSEC": "60", "JACK_NO_START_SERVER": "1"}

    def start(self):
        nowhere = f"unix:path={self.folder}/none"
        private = {"HOME": str(self.folder), "XDG_RUNTIME_DIR": str(self.folder)}
        private |= {"DBUS_SESSION_BUS_ADDRESS": nowhere, "DBUS_SYSTEM_BUS_ADDRESS": nowhere}
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        command += ["--disable-shm=yes"]
        command += ["-L", f"module-native-protocol-unix socket={self.folder}/socket auth-anonymous=1"]
        command += ["-L", f"module-null-sink sink_name=null rate={self.rate} format=float32le norewinds=1"]
        self.process = subprocess.Popen(command, env=os.environ | private, stderr=subprocess.DEVNULL)
        for _ in range(200):
            if subprocess.run(["pactl", "info"], env=os.environ | self.env, capture_output=True).returncode == 0:
                return
            time.sleep(0.05)
        raise RuntimeError("PulseAudio did not start")

    def stop(self):
        self.process.terminate()
        self.process.wait()

    @contextlib.contextmanager
    def recording(self):
        """Yields a function that gives the stereo frames played so far."""
        path = self.folder / "recording.raw"
        command = ["parec", "-d", "null.monitor", "--format=float32le", f"--rate={self.rate}", "--channels=2"]

        def frames():
            samples = np.fromfile(path, np.float32)
            return samples[: len(samples) // 2 * 2].reshape(-1, 2)

        with path.open("wb") as file, running(*command, "--latency-msec=20", stdout=file, env=os.environ | self.env):
            yield frames


@contextlib.contextmanager
def sound_server(rate=48_000):
    with tempfile.TemporaryDirectory() as folder:
        server = Speakers(Path(folder), rate)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextlib.contextmanager
def virtual_display(width=1280, height=720):
    """Yields the name of a new X display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-nolisten", "tcp", "-noreset"]
    with running(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs {program}")


@pytest.fixture
def speakers(monkeypatch):
    require("pulseaudio", "pactl", "parec")
    with sound_server() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def no_device(monkeypatch, tmp_path):
    if sys.platform != "linux":
        pytest.skip("only ALSA can be told that it has no device")
    (tmp_path / "alsa.conf").write_text("pcm.none.type missing\npcm.other.type missing\n")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "livebeat-test-none")
    monkeypatch.setenv("JACK_NO_START_SERVER", "1")


@pytest.fixture
def display(monkeypatch):
    require("Xvfb", "xdotool")
    with virtual_display() as name:
        monkeypatch.setenv("DISPLAY", name)
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        yield name
