"""The length, loudness, peak and osu! stars of the built-in songs, of other songs, or of composed ones."""

import argparse
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import rosu_pp_py as rosu

from livebeat import folders
from livebeat.audio.bank import bank_for
from livebeat.audio.master import CEILING
from livebeat.audio.render import render_frames
from livebeat.chart.generate import make_charts
from livebeat.compose.song import STYLES, compose
from livebeat.export.files import export
from livebeat.language.song import evaluate
from livebeat.language.source import read_source, source_from_text
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import schedule_song

# ITU-R BS.1770 at 48 kHz: a high shelf and a high-pass, each as its numerator and denominator.
K_WEIGHTING = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1, -1.69065929318241, 0.73248077421585)),
    ((1, -2, 1), (1, -1.99004745483398, 0.99007225036621)),
)
STEP = RATE // 10


def steps_of(frames):
    return frames[: len(frames) // STEP * STEP].reshape(-1, STEP, 2)


def loudness_lufs(frames):
    """Gated as in BS.1770. The weighting is applied to the spectrum of each tenth of a second."""
    delay = np.exp(-2j * np.pi * np.fft.rfftfreq(STEP))
    response = np.prod([np.polyval(b[::-1], delay) / np.polyval(a[::-1], delay) for b, a in K_WEIGHTING], axis=0)
    power = (np.abs(np.fft.rfft(steps_of(frames), axis=1)) ** 2).sum(axis=2) @ np.abs(response) ** 2 * 2 / STEP**2
    blocks = np.convolve(power, np.full(4, 0.25), "valid")
    blocks = blocks[blocks > 10 ** (-69.309 / 10)]
    return 10 * np.log10(blocks[blocks > blocks.mean() / 10].mean()) - 0.691


def limited_share(frames):
    """Of the tenths of a second, those in which the limiter holds the peak down."""
    return np.mean(np.abs(steps_of(frames)).max(axis=(1, 2)) > CEILING - 1e-3)


def osu_stars(schedule):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "song.osz")
        export(schedule, make_charts(schedule), path, Path.touch)
        with zipfile.ZipFile(path) as archive:
            beatmaps = [archive.read(name).decode() for name in archive.namelist() if name.endswith(".osu")]
    return [rosu.Difficulty().calculate(rosu.Beatmap(content=text)).stars for text in beatmaps]


def report(source, by_track):
    """Prints a song's line, and gives its loudness."""
    song = evaluate(source)
    schedule = schedule_song(song)
    cues = bank_for(song).prepare(schedule.cues)
    frames = render_frames(cues, schedule.end_sample)
    lufs, stars = loudness_lufs(frames), " ".join(f"{each:.1f}" for each in osu_stars(schedule))
    levels = f"{lufs:.1f} LUFS  peak {np.abs(frames).max():.2f}  limited {limited_share(frames):4.1%}"
    print(f"{Path(source.name).stem:20} {schedule.seconds:4.0f} s  {levels}  stars {stars}", flush=True)
    for track in schedule.tracks if by_track else ():
        alone = render_frames([cue for cue in cues if cue.track == track], schedule.end_sample)
        print(f"  {track:26}{loudness_lufs(alone):.1f} LUFS")
    return lufs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("songs", nargs="*", type=Path, help="song files; by default the built-in ones")
    parser.add_argument("--tracks", action="store_true", help="also measure each track alone")
    parser.add_argument("--composed", type=int, metavar="SEED", help="measure this seed's song in each style")
    arguments = parser.parse_args()
    if arguments.composed is None:
        sources = [read_source(path) for path in arguments.songs or sorted(folders.PATTERNS.glob("*.strudel"))]
    else:
        sources = [source_from_text(compose(style, arguments.composed), style) for style in STYLES]
    loudness = [report(source, arguments.tracks) for source in sources]
    print(f"{len(sources)} songs, from {min(loudness):.1f} to {max(loudness):.1f} LUFS")


if __name__ == "__main__":
    main()
