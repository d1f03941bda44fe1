"""Runs every benchmark that needs nothing from outside the project, one after another. Leave the machine idle."""

import subprocess
import sys

from benchmarks.yardstick import yardstick_ms

BENCHMARKS = [
    "commands",
    "events",
    "render",
    "charts",
    "startup",
    "level_start",
    "input",
    "frames",
    "endless",
    "library",
    "editor",
    "live_audio",
    "jam",
]

failed = []
for name in BENCHMARKS:
    print(f"\n== {name}, yardstick {yardstick_ms():.1f} ms", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
        failed.append(name)
sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
