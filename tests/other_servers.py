"""Private JACK and PipeWire servers with no hardware. Each yields the environment in which a program finds it."""

import contextlib
import os
import subprocess
import tempfile
from pathlib import Path

from tests.machine import require, running
from tests.waiting import wait_until

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@contextlib.contextmanager
def jack(rate):
    require("jackd", "jack_wait")
    name = f"livebeat-{os.getpid()}"
    env = {"JACK_DEFAULT_SERVER": name, "JACK_NO_START_SERVER": "1", "JACK_NO_AUDIO_RESERVATION": "1"}
    with (
        tempfile.TemporaryDirectory() as folder,
        running("jackd", "-n", name, "-r", "-d", "dummy", "-r", str(rate), env=os.environ | env, **QUIET),
    ):
        subprocess.run(["jack_wait", "--wait", "--timeout", "60"], env=os.environ | env, check=True, **QUIET)
        yield env | {"XDG_RUNTIME_DIR": folder, "PULSE_SERVER": f"unix:{folder}/none"}


@contextlib.contextmanager
def pipewire(with_sink=True):
    """Reached as PulseAudio is: Debian does not let PipeWire's own ALSA plugin be installed beside PulseAudio."""
    require("pipewire", "pipewire-pulse", "wireplumber", "dbus-daemon", "pactl")
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        bus = f"unix:path={folder}/bus"
        found = {"XDG_RUNTIME_DIR": str(folder), "PULSE_SERVER": f"unix:{folder}/pulse/native"}
        env = os.environ | found | dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"), str(folder))
        env |= {"DBUS_SESSION_BUS_ADDRESS": bus, "DBUS_SYSTEM_BUS_ADDRESS": bus}
        for script in "bluetooth.lua.d/90-enable-all.lua", "main.lua.d/60-no-hardware.lua":
            (folder / "wireplumber" / script).parent.mkdir(parents=True)
            (folder / "wireplumber" / script).write_text("alsa_monitor = {enable = function() end}")

        def start(*command, socket=""):
            stack.enter_context(running(*command, env=env, **QUIET))
            wait_until((folder / socket).exists)

        def pactl(*arguments):
            return subprocess.run(["pactl", *arguments], env=env, capture_output=True, text=True).stdout

        start("dbus-daemon", "--session", "--nofork", f"--address={bus}", socket="bus")
        start("pipewire", socket="pipewire-0")
        start("pipewire-pulse", socket="pulse/native")
        if with_sink:
            start("wireplumber")
            wait_until(lambda: pactl("load-module", "module-null-sink", "sink_name=speakers"))
            wait_until(lambda: "speakers" in pactl("get-default-sink"), 30)
        yield found
