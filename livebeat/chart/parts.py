"""What each sound is to a listener: lead, bass, chords or drums."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from enum import StrEnum
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from livebeat.chart.limits import WINDOW
from livebeat.schedule.cue import RATE, Cue


class Role(StrEnum):
    LEAD = "lead"
    BASS = "bass"
    CHORDS = "chords"
    DRUMS = "drums"


class Part(NamedTuple):
    """What one musician would play. A track may hold several parts, and the drums of all tracks are one."""

    role: Role
    track: str


KIT = Part(Role.DRUMS, "")

# How far each drum carries the groove, in the units of a beat's strength.
DRUM_WEIGHTS = {"kick": 2.0, "snare": 2.2, "clap": 2.1, "tom": 1.2, "cymbal": 0.6, "perc": 0.6, "open_hat": 0.4}
BACKBONE = frozenset({"kick", "snare", "clap"})

_NAMED_ROLES = {
    Role.BASS: re.compile(r"bass(?!oon)|^sub\b", re.IGNORECASE),
    Role.LEAD: re.compile("lead|melo|hook|theme|tune|solo|vocal|vox", re.IGNORECASE),
}
_HIGHEST_BASS_PITCH = 50
LONGEST_STRUM_GAP = 0.035 * RATE
_LEAST_CHORD_NOTES = 2.2  # on average; a melody in thirds stays a melody


def named_role(name: str) -> Role | None:
    """The role that a track's label announces."""
    return next((role for role, words in _NAMED_ROLES.items() if words.search(name)), None)


def parts_of(cues: Sequence[Cue]) -> list[Part]:
    """The part of each cue."""
    instruments: defaultdict[tuple[str, str], list[tuple[int, int, float]]] = defaultdict(list)
    for index, cue in enumerate(cues):
        if (pitch := cue.voice.pitch) is not None:
            instruments[cue.track, cue.voice.sound.name].append((index, cue.sample, pitch))
    parts = [KIT] * len(cues)
    for (track, _), played in instruments.items():
        indices, samples, pitches = zip(*played, strict=True)
        part = Part(_role(track, samples, pitches), track)
        for index in indices:
            parts[index] = part
    return parts


def track_roles(cues: Sequence[Cue]) -> dict[str, Role]:
    """The tracks that a player can choose, in the order that they come in, and what each mostly is."""
    cues = [cue for cue in cues if cue.voice.level > 0]
    onsets = {(cue.track, part.role, cue.sample): None for cue, part in zip(cues, parts_of(cues), strict=True)}
    counts: defaultdict[str, Counter[Role]] = defaultdict(Counter)
    for track, role, _ in onsets:
        counts[track][role] += 1
    return {track: roles.most_common(1)[0][0] for track, roles in counts.items()}


def heard(cues: Sequence[Cue], tracks: Collection[str], span: tuple[int, int]) -> list[int]:
    """The indices of these tracks' sounds in a stretch of samples. The others stand in through a long rest."""
    audible = [index for index, cue in enumerate(cues) if cue.voice.level > 0 and span[0] <= cue.sample < span[1]]
    onsets = [cues[index].sample for index in audible if cues[index].track in tracks]
    if not onsets:
        return audible
    edges = [span[0] - 1, *onsets, span[1]]

    def is_in_a_rest(sample: int) -> bool:
        after = bisect_left(edges, sample)
        return edges[after] > sample and edges[after] - edges[after - 1] > WINDOW

    return [index for index in audible if cues[index].track in tracks or is_in_a_rest(cues[index].sample)]


def _role(track: str, samples: Sequence[int], pitches: Sequence[float]) -> Role:
    if named := named_role(track):
        return named
    # Octave doubling and detuned copies thicken a line without making it a chord.
    notes = {(sample, round(pitch) % 12) for sample, pitch in zip(samples, pitches, strict=True)}
    strikes = 1 + sum([after - before > LONGEST_STRUM_GAP for before, after in pairwise(samples)])
    if len(notes) >= _LEAST_CHORD_NOTES * strikes:
        return Role.CHORDS
    return Role.BASS if median(pitches) < _HIGHEST_BASS_PITCH else Role.LEAD
