"""Scales by name, and the notes on their degrees."""

from functools import cache, lru_cache
from typing import NamedTuple

from livebeat.pattern.tonal.intervals import (
    Interval,
    Pitch,
    interval_of_degree,
    interval_of_semitones,
    parse_pitch,
)
from livebeat.pattern.tonal.tables import read_table

_C3 = Pitch(21, 48)


class Scale(NamedTuple):
    name: str
    root: Pitch
    intervals: tuple[Interval, ...]
    takes_anchor: bool

    def note_on(self, degree: int, sharps: int = 0) -> str:
        """The note on a degree counted from 0, moved by some semitones."""
        return self._pitch_on(degree).moved(interval_of_semitones(sharps)).name

    def nearest_note(self, midi: int) -> str:
        """The scale's note that is nearest a pitch; of two, the higher."""
        first = (midi - self.root.midi) // 12 * len(self.intervals)
        downwards = map(self._pitch_on, range(first + len(self.intervals), first - 1, -1))
        return min(downwards, key=lambda pitch: abs(pitch.midi - midi)).name

    def midi_from_anchor(self, degree: int, anchor_midi: float) -> float:
        """The pitch `degree` steps from the anchor's nearest note, sought no higher than the next root."""
        above_root = (anchor_midi - self.root.midi) % 12
        distances = [abs(interval.semitones - above_root) for interval in self.intervals]
        semitones = self._pitch_on(distances.index(min(distances)) + degree).midi - self.root.midi
        return anchor_midi - above_root + semitones

    def note_after(self, note: Pitch, steps: int) -> str | None:
        """The note some steps along from `note`; None when that is not in the scale.

        Strudel changes octave on each note whose letter is C, so a scale with no such note stays in one octave.
        """
        classes = [self.root.moved(interval).pitch_class for interval in self.intervals]
        if note.pitch_class not in classes:
            return None
        start = classes.index(note.pitch_class)
        c_places = [place for place, name in enumerate(classes) if name[0] == "C"]
        octaves = sum((start + steps - c) // len(classes) - (start - c) // len(classes) for c in c_places)
        return f"{classes[(start + steps) % len(classes)]}{note.octave + octaves}"

    def _pitch_on(self, degree: int) -> Pitch:
        octaves, place = divmod(degree, len(self.intervals))
        return self.root.moved(self.intervals[place].plus_octaves(octaves))


@cache
def scale_table() -> dict[str, list[str]]:
    """Each scale's degrees, such as `1 b3 4 5 b7`, and its names."""
    return {degrees: names.split(", ") for _, (degrees, names) in read_table("scales")}


@cache
def degrees_by_name() -> dict[str, str]:
    return {name: degrees for degrees, names in scale_table().items() for name in names}


@cache
def _degrees_by_number() -> dict[str, str]:
    """A scale also answers to the twelve bits that mark its semitones, in binary or in decimal."""
    found = {}
    for degrees in scale_table():
        bits = sum(2048 >> interval_of_degree(degree).semitones for degree in degrees.split())
        found[str(bits)] = found[f"{bits:b}"] = degrees
    return found


def split_scale_name(name: str) -> tuple[Pitch | None, str]:
    """The root, if there is one, and the kind of scale in a name such as `Eb2:minor:pentatonic`."""
    words = name.replace(":", " ")
    first, _, rest = words.partition(" ")
    root = parse_pitch(first)
    return root, (rest if root else words).lower()


@lru_cache(maxsize=1024)
def find_scale(name: str) -> Scale | None:
    root, kind = split_scale_name(name)
    degrees = (_degrees_by_number() if kind.isdigit() else degrees_by_name()).get(kind)
    if degrees is None:
        return None
    intervals = tuple(map(interval_of_degree, degrees.split()))
    return Scale(name, (root or _C3)._replace(has_octave=True), intervals, root is not None and ":" not in name)
