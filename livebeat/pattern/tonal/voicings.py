"""Chord symbols, and the choice of which notes play a chord."""

import math
import re
from functools import lru_cache

from livebeat.pattern.tonal.intervals import Pitch, parse_interval, parse_pitch

MODES = ("below", "above", "duck", "root")

_CHORD = re.compile(r"([A-G][b#]*+)([^/]*+)/?(?:[A-G][b#]*)?")
_MIDI_RANGE = range(128)

Shape = tuple[float, ...]  # semitones above the root, lowest voice first


@lru_cache(maxsize=1024)
def split_chord(symbol: str) -> tuple[str, str] | None:
    """The root and the quality of a symbol such as `Bbm7`. A bass note, as in `C/G`, is passed over."""
    match = _CHORD.fullmatch(symbol)
    return (match[1], match[2]) if match else None


@lru_cache(maxsize=4096)
def parse_shape(text: str) -> Shape:
    """The semitones of a voicing written as intervals (`1P 3m 5P`) or as numbers (`0 3 7`). Raises ValueError."""
    return tuple(interval.semitones if (interval := parse_interval(word)) else float(word) for word in text.split(" "))


@lru_cache(maxsize=4096)
def voice_at_anchor(shapes: tuple[Shape, ...], root_midi: int, anchor_midi: float, mode: str, offset: int) -> Shape:
    """The pitches of the shape whose outer voice comes nearest to the anchor from below.

    The outer voice is the top one, or the bottom one in the modes `above` and `root`. `root` always takes the first
    shape. `offset` moves on through the shapes, and changes octave when it leaves the nearest one upwards.
    """
    outer = 0 if mode in ("above", "root") else -1
    gaps = [(anchor_midi - root_midi - shape[outer]) % 12 for shape in shapes]
    place = ((0 if mode == "root" else gaps.index(min(gaps))) + offset) % len(shapes)
    outer_midi = anchor_midi - gaps[place] + 12 * math.ceil(offset / len(shapes))
    pitches = (outer_midi - shapes[place][outer] + semitones for semitones in shapes[place])
    return tuple(midi for midi in pitches if mode != "duck" or midi != anchor_midi)


@lru_cache(maxsize=1024)
def voicings_in_range(shapes: tuple[str, ...], root: str, low_midi: int, high_midi: int) -> list[list[Pitch]]:
    """Every way to place the shapes between two pitches, spelt from the root: shape by shape, lowest first."""
    found = []
    root_pitch = parse_pitch(root)
    for shape in shapes:
        intervals = [parse_interval(word) for word in shape.split(" ")]
        pitches = [root_pitch.moved(interval) for interval in intervals if root_pitch and interval]
        if len(pitches) < len(intervals):
            continue
        for midi in _MIDI_RANGE[pitches[0].midi % 12 :: 12]:
            shift = midi - pitches[0].midi
            if low_midi <= midi and pitches[-1].midi + shift <= high_midi:
                found.append([pitch.in_octave_of(pitch.midi + shift) for pitch in pitches])
    return found
