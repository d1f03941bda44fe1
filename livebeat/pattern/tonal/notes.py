"""Note names, MIDI numbers and frequencies."""

import math
import re
from functools import lru_cache

DEFAULT_OCTAVE = 3
A4_MIDI = 69
A4_HZ = 440
LETTER_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
FLAT_NAMES = ("C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B")

_NOTE = re.compile(r"([a-gA-G])([#bsf]*)(-?[0-9]{1,15})?")


def split_note(name: str) -> tuple[str, str, int | None] | None:
    """The letter, accidentals and octave of a name such as `eb4` or `fs`; None when it is no note."""
    match = _NOTE.fullmatch(name)
    return (match[1], match[2], int(match[3]) if match[3] else None) if match else None


def accidental_semitones(accidentals: str) -> int:
    """`#` and `s` raise; `b` and `f` lower."""
    return 2 * (accidentals.count("#") + accidentals.count("s")) - len(accidentals)


@lru_cache(maxsize=4096)
def note_to_midi(name: str, default_octave: int = DEFAULT_OCTAVE) -> int | None:
    """The MIDI number of a note's name (`c3` is 48); None when it is no note."""
    parts = split_note(name)
    if parts is None:
        return None
    letter, accidentals, octave = parts
    octave = default_octave if octave is None else octave
    return (octave + 1) * 12 + LETTER_SEMITONES[letter.upper()] + accidental_semitones(accidentals)


def midi_to_note(midi: int) -> str:
    """The name of a MIDI number, spelt with flats."""
    return f"{FLAT_NAMES[midi % 12]}{midi // 12 - 1}"


def midi_to_hz(midi: float) -> float:
    return A4_HZ * math.pow(2, (midi - A4_MIDI) / 12)


def hz_to_midi(hz: float) -> float:
    return A4_MIDI + 12 * math.log2(hz / A4_HZ)
