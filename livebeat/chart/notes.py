"""A chart as plain data."""

import hashlib
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

MOST_LANES = 7


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"


class Note(NamedTuple):
    sample: int
    end_sample: int | None  # None for a tap
    lane: int  # from 0, left to right
    track: str
    cue: int  # the sound that it stands for, as an index in the cues that were charted


class Chart(NamedTuple):
    notes: tuple[Note, ...]  # by time, then by lane
    lanes: int
    difficulty: Difficulty
    rating: float  # on a scale close to osu!'s stars
    identity: str
    phrases: tuple[tuple[int, int], ...] = ()  # from beat to beat of the song, where a mode rearranges it


def identity_of(notes: Iterable[Note], lanes: int) -> str:
    """A digest of what the player has to press, which is what a score belongs to."""
    presses = ";".join([f"{note.sample},{note.end_sample or ''},{note.lane}" for note in notes])
    return hashlib.sha256(f"{lanes}:{presses}".encode()).hexdigest()[:32]


def check_lanes(lanes: int) -> None:
    if not 1 <= lanes <= MOST_LANES:
        raise ValueError(f"a chart has 1 to {MOST_LANES} lanes, not {lanes}")
