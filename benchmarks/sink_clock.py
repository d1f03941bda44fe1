"""How much the null sink has played at each moment, as seen by a process that shares nothing with the game.

Sound reaches that process late and never early, so the earliest arrival in each few seconds marks the sink's clock.
"""

import contextlib
import os
import subprocess
import sys
import time
from array import array

import numpy as np

from tests.machine import running

FRAME_BYTES = 8
MARK_SECONDS = 10


@contextlib.contextmanager
def sink_clock(speakers):
    """Yields a function for afterwards: from `perf_counter` times to the seconds played, give or take a constant."""
    arrivals = []
    command = ["parec", "-d", "null.monitor", "--format=float32le", "--channels=2", f"--rate={speakers.rate}"]
    with running(*command, "--latency-msec=20", stdout=subprocess.PIPE, env=os.environ | speakers.env) as recorder:
        stamper = subprocess.Popen([sys.executable, "-m", __name__], stdin=recorder.stdout, stdout=subprocess.PIPE)
        yield lambda wall_times: wall_times - origins_at(wall_times, *arrivals)
    times, sizes = np.frombuffer(stamper.communicate()[0]).reshape(-1, 2).T
    arrivals += times, np.cumsum(sizes) / FRAME_BYTES / speakers.rate


def origins_at(wall_times, times, seconds):
    """When the sink would have begun, as seen at each of these times."""
    meanwhile = (wall_times[0] <= times) & (times <= wall_times[-1])  # the sink's latency is another with no player
    times, origins = times[meanwhile], (times - seconds)[meanwhile]
    rate = np.polyfit(times, origins, 1)[0]  # taken out, or the earliest would always be at one end of its stretch
    level = origins - rate * times
    stretches = np.array_split(np.arange(len(times)), 1 + (times[-1] - times[0]) // MARK_SECONDS)
    marks = [stretch[np.argmin(level[stretch])] for stretch in stretches]
    return np.interp(wall_times, times[marks], level[marks]) + rate * wall_times


def main():
    arrivals = array("d")
    while sound := os.read(0, 1 << 20):
        arrivals.extend((time.perf_counter(), len(sound)))
    arrivals.tofile(sys.stdout.buffer)


if __name__ == "__main__":
    main()
