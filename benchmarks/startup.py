"""The time from the `livebeat` command to its first picture on the display. Target: at most 1 s.

Usage: python -m benchmarks.startup
"""

import os
import statistics
import sys
import time
from pathlib import Path

from Xlib import X, display

from benchmarks.game import machine
from tests.machine import running

RUNS = 5
PATIENCE_SECONDS = 20


def is_lit(screen):
    """Whether the middle of the desktop, which is black, has been drawn on."""
    patch = screen.root.get_image(screen.width_in_pixels // 2, screen.height_in_pixels // 2, 8, 8, X.ZPixmap, 0xFFFFFF)
    return any(patch.data.encode() if isinstance(patch.data, str) else patch.data)


def first_picture_seconds(screen):
    while is_lit(screen):
        time.sleep(0.05)
    began = time.perf_counter()
    with running(Path(sys.executable).with_name("livebeat")):
        while not is_lit(screen):
            if time.perf_counter() - began > PATIENCE_SECONDS:
                raise SystemExit("the game showed nothing")
            time.sleep(0.005)
        return time.perf_counter() - began


def main():
    with machine():
        # As after an install, the code is compiled once and not at each start.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(os.environ["LIVEBEAT_HOME"], "bytecode"))
        screen = display.Display().screen()
        first, *later = (first_picture_seconds(screen) for _ in range(RUNS))
    print(f"first screen at 1920x1080: median {statistics.median(later):.2f} s")
    print(f"  on a first run, which compiles the code and its libraries: {first:.2f} s")


if __name__ == "__main__":
    main()
