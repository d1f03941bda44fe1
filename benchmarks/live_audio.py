"""An autoplayed level in the real window, recorded from a real-time sound server, against `livebeat render`.

Target: the same samples, and no late cue. A dropout would shift all that follows it.
Usage: python -m benchmarks.live_audio [SONG [SECONDS]]
"""

import json
import subprocess
import sys

import numpy as np
import soundfile

from benchmarks.game import machine
from livebeat import folders
from livebeat.language.song import evaluate
from livebeat.schedule.cue import RATE
from livebeat.storage.songs import find_song

DRUMS_AND_NOISE = """setcps(0.5731)
drums: s("bd*4, [~ sd]*2, hh*16").bank("tr909").gain(.5)
noise: s("<white pink brown>*3").decay(.1).lpf(sine.range(500, 8000)).pan(rand).delay(.3)
"""
PROBE_FRAMES = 2048


def offset_of(rendered, heard):
    """Where the render's first sounds are in the recording, which begins with the count-in."""
    first = np.flatnonzero(np.abs(rendered[:, 0]) > 1e-3)[0]
    probe, start = rendered[first : first + PROBE_FRAMES, 0], heard[: 30 * RATE, 0]
    candidates = np.flatnonzero(np.abs(start[:-PROBE_FRAMES] - probe[0]) < 1e-5)
    return min(candidates, key=lambda at: np.abs(start[at : at + PROBE_FRAMES] - probe).max()) - first


def main():
    with machine() as speakers:
        folder = folders.cache().parent
        (folder / "drums.strudel").write_text(DRUMS_AND_NOISE)
        song = sys.argv[1] if sys.argv[1:] else str(folder / "drums.strudel")
        cps = evaluate(find_song(song)).cps
        cycles = round((float(sys.argv[2]) if sys.argv[2:] else 20) * cps)

        def livebeat(command, *options):
            subprocess.run(
                [sys.executable, "-m", "livebeat", command, song, f"--cycles={cycles}", *options], check=True
            )

        livebeat("render", "-o", folder / "render.wav")
        with speakers.recording() as recorded:
            livebeat("play", "--difficulty=expert", "--autoplay", "--report", folder / "report.json")
            heard = recorded()
        rendered = soundfile.read(folder / "render.wav", dtype="float32")[0][: round(cycles / cps * RATE)]
        report = json.loads((folder / "report.json").read_text())
    errors = np.abs(heard[offset_of(rendered, heard) :][: len(rendered)] - rendered).max(axis=1)
    wrong = np.flatnonzero(errors > 1e-5)
    verdict = f"they part at {wrong[0] / RATE:.2f} s" if len(wrong) else "no dropout"
    print(f"{len(rendered) / RATE:.0f} s compared: {verdict}, largest difference {errors.max():.1e}")
    print(f"  {report['late_cues']} late cues; {report['judgements']}; frame p99 {report['frame_ms']['p99']:.2f} ms")


if __name__ == "__main__":
    main()
