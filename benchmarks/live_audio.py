"""Plays a song live into a sound server with no hardware, and compares what arrives with the offline render.

Usage: python -m benchmarks.live_audio SONG [SECONDS]

It reports dropouts, late cues, the audio process's CPU and memory, and how far the game's clock strays from a line.
"""

import os
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np

import livebeat
from livebeat.audio.bank import bank_for
from livebeat.audio.output import AudioOutput, State
from livebeat.audio.render import render_frames
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import schedule_song
from tests.machine import sound_server

SETTLE_SECONDS = 3
PIECE_FRAMES = RATE // 10


def usage(pid: int) -> tuple[float, float]:
    """CPU seconds and resident megabytes."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    ticks = int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK"), int(fields[21]) * os.sysconf("SC_PAGESIZE") / 1e6


def from_first_sound(frames: np.ndarray) -> np.ndarray:
    return frames[np.flatnonzero(frames.any(axis=1))[0] :]


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    song, seconds = livebeat.load(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 120.0
    schedule = schedule_song(song, round(seconds * song.cps) + 1)
    # A reverb's tail is modulated at random, so it would differ from the render. At this level it only costs time.
    cues = [
        cue._replace(voice=cue.voice._replace(routing=routing._replace(room=routing.room._replace(send=1e-7))))
        if (routing := cue.voice.routing).room
        else cue
        for cue in bank_for(song).prepare(schedule.cues)
    ]
    readings, usages = [], []
    with sound_server() as speakers:
        os.environ.update(speakers.env)
        with speakers.recording() as heard, closing(AudioOutput()) as output:
            output.start(-RATE // 2, cues=cues)
            while (sample := output.position(now := time.perf_counter())) < (seconds + 0.5) * RATE:
                if output.state in (State.LOST, State.SILENT):
                    sys.exit(output.problem)
                if sample > SETTLE_SECONDS * RATE:
                    readings.append((now, sample / RATE))
                    usages.append(usage(output.pid))
                time.sleep(1 / 120)
                output.poll()
            played, late_cues = from_first_sound(heard()), output.late_cues
    expected = from_first_sound(render_frames(cues, schedule.end_sample))
    length = min(len(played), len(expected)) // PIECE_FRAMES * PIECE_FRAMES
    errors = np.abs(played[:length] - expected[:length]).reshape(-1, 2 * PIECE_FRAMES).max(axis=1)
    dropouts = np.flatnonzero(errors > 1e-4)
    verdict = f"a dropout at {dropouts[0] * PIECE_FRAMES / RATE:.1f} s" if len(dropouts) else "no dropout"
    print(f"{length / RATE:.0f} s compared: {verdict}, largest difference {errors.max():.1e}, {late_cues} late cues")
    times, positions = (np.array(readings) - readings[0]).T
    strays_ms = 1000 * np.abs(positions - np.polyval(np.polyfit(times, positions, 1), times))
    print(f"clock error: p50 {np.median(strays_ms):.3f} ms, p99 {np.percentile(strays_ms, 99):.3f} ms")
    megabytes = ", ".join(f"{part[-1]:.0f}" for part in np.array_split([memory for _, memory in usages], 4))
    print(f"audio process: {(usages[-1][0] - usages[0][0]) / times[-1]:.0%} of a core; MB by quarters: {megabytes}")


if __name__ == "__main__":
    main()
