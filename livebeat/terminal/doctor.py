"""`livebeat doctor`: tries this machine's audio, and says how to mend what it finds."""

import shutil
import sys
import textwrap
import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import numpy as np

from livebeat.audio.link import log_path
from livebeat.audio.output import AudioOutput, State
from livebeat.language.errors import printable
from livebeat.schedule.cue import RATE
from livebeat.schedule.ticks import tick, tick_voice
from livebeat.storage.settings_file import SettingsFile
from livebeat.terminal.remarks import tell

_SETTLING_SECONDS = 1.5  # the clock is the best of many callbacks, and slews to it
_MEASURED_SECONDS = 4.0
_FRAME_SECONDS = 0.004
_TEST_NOTES = (72, 76, 79, 84)
_SLOW_MS = 40
_UNSTEADY_MS = 2.0
_DRIFTING_PPM = 2000

_NO_DEVICE = {
    "linux": "Check that other programs have sound (`pactl info` names the server and its sink). livebeat reaches it "
    "through an ALSA plugin: install libasound2-plugins (alsa-plugins on some systems), or pipewire-alsa for PipeWire.",
    "win32": "Choose an output in Settings > System > Sound, and close programs that use it exclusively.",
    "darwin": "Choose an output in System Settings > Sound.",
}


class ClockFigures(NamedTuple):
    drift_ppm: float  # of the audio clock against the system's
    error_p50_ms: float  # of the game clock against a steady line
    error_p99_ms: float


def clock_figures(wall_times: list[float], samples: list[float]) -> ClockFigures:
    elapsed, seconds = np.array(wall_times) - wall_times[0], np.array(samples) / RATE
    slope, start = np.polyfit(elapsed, seconds, 1)
    p50, p99 = np.percentile(np.abs(seconds - start - slope * elapsed) * 1000, [50, 99])
    return ClockFigures((slope - 1) * 1e6, p50, p99)


def examine() -> bool:
    """Prints what it finds, and tells whether there is sound."""
    settings = SettingsFile(tell).settings
    with closing(AudioOutput(settings.device, settings.buffer_frames)) as output:
        output.set_volume(settings.volume)
        print("Looking for sound devices...", flush=True)
        _poll_until(output, lambda: output.state is not State.BOOTING)
        _print_devices(output)
        if output.state is not State.PLAYING:
            _advise([f"{output.problem} {_NO_DEVICE.get(sys.platform, '')}"])
            print(printable(f"The driver's own words are in {log_path()}"))
            return False
        print(f"\n* In use: {output.rate} Hz, buffer {settings.buffer_frames}, latency {output.latency_ms:.0f} ms")
        print("Playing a rising chord in clicks...", flush=True)
        figures = _play_and_measure(output)
        if figures is None:
            _advise([f"{output.problem} Plug it in again or restart the sound server, then run this again."])
            return False
        print(f"Audio clock against the system's: {figures.drift_ppm:+.0f} ppm (the game follows the audio clock)")
        print(f"Game clock's error: p50 {figures.error_p50_ms:.2f} ms, p99 {figures.error_p99_ms:.2f} ms")
        calibrated = output.device in settings.offsets
        findings = {
            f"{output.problem} Plug it in, or choose another in the game's settings.": bool(output.problem),
            "The game's volume is 0. Raise it in the settings.": settings.volume == 0,
            "Sound drops out or comes in bursts. Raise the buffer size in the settings, and close busy programs.": (
                figures.error_p99_ms > _UNSTEADY_MS or abs(figures.drift_ppm) > _DRIFTING_PPM or output.late_cues > 0
            ),
            "This device is slow. Run `livebeat calibrate`.": output.latency_ms > _SLOW_MS and not calibrated,
        }
        _advise([advice for advice, applies in findings.items() if applies])
        print("If you heard no clicks, check the system's volume, or choose another device in the game's settings.")
        return True


def _print_devices(output: AudioOutput) -> None:
    print("Output devices:" if output.devices else "Output devices: none")
    for name, latency_ms in output.devices.items():
        mark = "*" if name == output.device else " "
        print(printable(f" {mark} {name}  ({latency_ms:.1f} ms)"))


def _play_and_measure(output: AudioOutput) -> ClockFigures | None:
    end_sample = (_SETTLING_SECONDS + _MEASURED_SECONDS) * RATE
    beats = enumerate(range(0, int(end_sample), RATE // 3))
    output.start(0, cues=[tick(at, tick_voice(_TEST_NOTES[beat % len(_TEST_NOTES)])) for beat, at in beats])
    wall_times: list[float] = []
    samples: list[float] = []

    def measured() -> bool:
        now = time.perf_counter()
        sample = output.position(now)
        if sample > _SETTLING_SECONDS * RATE:
            wall_times.append(now)
            samples.append(sample)
        return sample > end_sample or output.state is State.LOST

    _poll_until(output, measured)
    return None if output.state is State.LOST else clock_figures(wall_times, samples)


def _poll_until(output: AudioOutput, condition: Callable[[], bool]) -> None:
    while not condition():
        time.sleep(_FRAME_SECONDS)
        output.poll()


def _advise(findings: list[str]) -> None:
    width = shutil.get_terminal_size().columns
    paragraphs = (textwrap.fill(f"! {printable(finding)}", width, subsequent_indent="  ") for finding in findings)
    print("\n" + ("\n".join(paragraphs) or "Nothing is wrong."))
