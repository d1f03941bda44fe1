"""Keys and chords. A note is a degree: a count of scale steps from the tonic above middle C."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from livebeat.compose.material import Mode

SIGNATURES = 12
_LINE_OF_FIFTHS = ("Gb", "Db", "Ab", "Eb", "Bb", "F", "C", "G", "D", "A", "E", "B", "F#", "C#", "G#", "D#", "A#")
_MAJOR_SEMITONES = (0, 2, 4, 5, 7, 9, 11)
_MIDDLE_C = 60
_LOWEST_CHORD_PITCHES = range(50, 59)
_BASS_PITCHES = range(31, 43)


class Key(NamedTuple):
    signature: int  # 0 is five flats, and each step sharpens one note
    mode: Mode

    @property
    def tonic(self) -> str:
        return _LINE_OF_FIFTHS[self._place]

    @property
    def _place(self) -> int:
        return self.signature + self.mode.fifths + 1

    def pitch(self, degree: int) -> int:
        """As a MIDI number."""
        first = 4 * self.mode.fifths % 7
        octaves, step = divmod(first + degree, 7)
        tonic = _MIDDLE_C + 7 * (self._place - _LINE_OF_FIFTHS.index("C")) % 12
        return tonic + 12 * octaves + _MAJOR_SEMITONES[step] - _MAJOR_SEMITONES[first]

    def degrees(self, pitches: range) -> list[int]:
        return [degree for degree in range(-28, 21) if self.pitch(degree) in pitches]


def is_chord_tone(degree: int, root: int) -> bool:
    return (degree - root) % 7 in (0, 2, 4)


def period(progression: Sequence[int]) -> list[int]:
    """Eight bars: four chords that end away from home, then the same start with a cadence."""
    return [*progression, *progression[:2], progression[-1], 0]


def bass_roots(key: Key, roots: Sequence[int]) -> list[int]:
    """The roots within an octave that is the same in every key, counted from the tonic there."""
    in_range = {degree % 7: degree for degree in key.degrees(_BASS_PITCHES)}
    return [in_range[root] - in_range[0] for root in roots]


def bass_octave(key: Key) -> int:
    """Of the tonic that `bass_roots` counts from."""
    return next(key.pitch(degree) // 12 - 1 for degree in key.degrees(_BASS_PITCHES) if degree % 7 == 0)


def voice_chords(key: Key, roots: Sequence[int], rich: bool) -> list[tuple[int, ...]]:
    """One voicing for each chord, chosen so that the voices move least around the loop."""
    options = {root: _voicings(key, root, rich) for root in roots}

    def movement(one: Sequence[int], other: Sequence[int]) -> int:
        return sum(abs(key.pitch(low) - key.pitch(high)) for low, high in zip(one, other, strict=True))

    def led_from(first: tuple[int, ...]) -> list[tuple[int, ...]]:
        chosen = {roots[0]: first}
        for before, root in pairwise(roots):
            chosen.setdefault(root, min((movement(chosen[before], each), each) for each in options[root])[1])
        return [chosen[root] for root in roots]

    loops = [led_from(first) for first in options[roots[0]]]
    return min(loops, key=lambda loop: sum(movement(*pair) for pair in pairwise([*loop, loop[0]])))


def _voicings(key: Key, root: int, rich: bool) -> list[tuple[int, ...]]:
    """The chord's inversions in close position."""
    # A major seventh would rub against a melody on the root, so such a chord takes its ninth.
    colour = 6 if key.pitch(root + 6) - key.pitch(root) == 10 else 1
    steps = (0, 2, 4, colour) if rich else (0, 2, 4)
    return [
        tuple(degree for degree in range(lowest, lowest + 7) if (degree - root) % 7 in steps)
        for lowest in key.degrees(_LOWEST_CHORD_PITCHES)
        if is_chord_tone(lowest, root)
    ]
