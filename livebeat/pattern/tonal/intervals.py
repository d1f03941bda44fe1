"""Spelt pitches and the intervals between them: a third above C# is E#, never F."""

import re
from functools import lru_cache
from typing import NamedTuple

from livebeat.pattern.tonal.notes import DEFAULT_OCTAVE, LETTER_SEMITONES, accidental_semitones

_LETTERS = "".join(LETTER_SEMITONES)
_MAJOR = tuple(LETTER_SEMITONES.values())
_PERFECT_STEPS = (0, 3, 4)
# How many letters each count of semitones spans: 6 is a diminished fifth, and the other black keys are minor.
_STEPS_OF_SEMITONES = (0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6, 6)

_PITCH = re.compile(r"([a-gA-G])(#*|b*|x*)(-?[0-9]{1,15})?")
_QUALITY = r"(?P<quality>[PMm]|d{1,9}|A{1,9})"
_NUMBER = r"(?P<number>[-+]?[0-9]{1,15})"
_INTERVAL_FORMS = (re.compile(_NUMBER + _QUALITY), re.compile(_QUALITY + _NUMBER))


class Interval(NamedTuple):
    steps: int  # letters moved: 2 for any third
    semitones: int

    def plus_octaves(self, octaves: int) -> Interval:
        return Interval(self.steps + 7 * octaves, self.semitones + 12 * octaves)


class Pitch(NamedTuple):
    step: int  # letters above C0
    midi: int
    has_octave: bool = True

    def moved(self, interval: Interval) -> Pitch:
        return Pitch(self.step + interval.steps, self.midi + interval.semitones, self.has_octave)

    def in_octave_of(self, midi: int) -> Pitch:
        """The same spelling at `midi`, which is a whole number of octaves away."""
        return Pitch(self.step + 7 * ((midi - self.midi) // 12), midi)

    @property
    def octave(self) -> int:
        return self.step // 7

    @property
    def pitch_class(self) -> str:
        sharps = self.midi - 12 - _natural_semitones(self.step)
        return _LETTERS[self.step % 7] + "#" * sharps + "b" * -sharps

    @property
    def name(self) -> str:
        return f"{self.pitch_class}{self.octave}" if self.has_octave else self.pitch_class


def _natural_semitones(steps: int) -> int:
    return 12 * (steps // 7) + _MAJOR[steps % 7]


@lru_cache(maxsize=4096)
def parse_pitch(name: str) -> Pitch | None:
    """A pitch such as `Eb4`, `f#` or `Cx2`. As in Strudel, `s` and `f` are no accidentals here."""
    match = _PITCH.fullmatch(name)
    if match is None:
        return None
    letter, accidentals, octave = match.groups()
    step = _LETTERS.index(letter.upper()) + 7 * int(octave or DEFAULT_OCTAVE)
    sharps = accidental_semitones(accidentals.replace("x", "##"))
    return Pitch(step, 12 + _natural_semitones(step) + sharps, octave is not None)


@lru_cache(maxsize=1024)
def parse_interval(name: str) -> Interval | None:
    """An interval such as `3m`, `-5P` or `M7`."""
    match = _INTERVAL_FORMS[0].fullmatch(name) or _INTERVAL_FORMS[1].fullmatch(name)
    if match is None or (number := int(match["number"])) == 0:
        return None
    steps, quality = abs(number) - 1, match["quality"]
    perfect = steps % 7 in _PERFECT_STEPS
    if quality in "PMm" and perfect != (quality == "P"):
        return None
    sharps = quality.count("A") - quality.count("d") - (not perfect and quality[0] in "md")
    sign = 1 if number > 0 else -1
    return Interval(sign * steps, sign * (_natural_semitones(steps) + sharps))


@lru_cache(maxsize=256)
def interval_of_degree(degree: str) -> Interval:
    """The interval from the root to a degree as the tables write it: `5`, `b3`, `#11`."""
    number = degree.lstrip("#b")
    steps = int(number) - 1
    return Interval(steps, _natural_semitones(steps) + accidental_semitones(degree.removesuffix(number)))


def interval_of_semitones(semitones: int) -> Interval:
    octaves, rest = divmod(abs(semitones), 12)
    steps = 7 * octaves + _STEPS_OF_SEMITONES[rest]
    return Interval(steps if semitones > 0 else -steps, semitones)


@lru_cache(maxsize=256)
def interval_name(interval: Interval) -> str:
    """The name of a rising interval, such as `10m`."""
    sharps = interval.semitones - _natural_semitones(interval.steps)
    plain = {0: "P"} if interval.steps % 7 in _PERFECT_STEPS else {0: "M", -1: "m"}
    quality = plain.get(sharps) or "A" * sharps or "d" * (min(plain) - sharps)
    return f"{interval.steps + 1}{quality}"
