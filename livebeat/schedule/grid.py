"""The grid of beats and bars that a listener would tap, inferred from the onsets.

A cycle is not always a bar: `s("bd*4").cpm(35)` has a beat every 3/14 of a cycle.

A song's length, the rounds of Stars and the beat of Crowd all follow from the grid, so a stored play holds its own.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from livebeat.schedule.cue import Cue

_USUAL_BPM = 118
_BPM_SPREAD_OCTAVES = 0.85
_SLOWEST_BPM, _FASTEST_BPM = 55, 230
_MOST_CUES = 1500  # more would cost time and tell nothing new
_ON_THE_BEAT = 1e-3  # of a beat
_STEPS_PER_BEAT = 12  # holds sixteenths and triplets
_ROLE_WEIGHTS = {"kick": 3.0, "snare": 2.5, "clap": 2.5, "hat": 0.4, "open_hat": 0.4, "noise": 0.6}
# A beat is one of these multiples of a common gap between onsets, or of a cycle.
_GAP_MULTIPLES = tuple(map(Fraction, ("1", "2", "3", "4", "8", "1/2", "1/3", "1/4", "1/8")))
_BAR_LIKELIHOODS = {4: 1.25, 3: 1.0, 5: 0.95, 7: 0.95}


class Grid(NamedTuple):
    """Beat 0 is at cycle 0."""

    beats_per_cycle: Fraction
    beats_per_bar: int


def infer_grid(cues: Sequence[Cue], cps: float, beats_per_cycle: Fraction | None = None) -> Grid:
    heard = _busiest_stretch([cue for cue in cues if cue.voice.level > 0])
    beats = beats_per_cycle or _beats_per_cycle(heard, cps)
    return Grid(beats, _beats_per_bar(heard, beats))


def _busiest_stretch(cues: list[Cue]) -> list[Cue]:
    """The middle of a long song, where an intro is over and the groove is most likely in full."""
    first = max(len(cues) - _MOST_CUES, 0) // 2
    return cues[first : first + _MOST_CUES]


def _beats_per_cycle(cues: list[Cue], cps: float) -> Fraction:
    # Each sound of a track counts once at a time, so that a chord does not outweigh a kick.
    strongest: dict[tuple[float, str, str], float] = {}
    for cue in cues:
        role = cue.voice.sound.role
        strongest[cue.cycle, cue.track, role] = _ROLE_WEIGHTS.get(role, 1.0) * math.sqrt(min(cue.voice.level, 1))
    weights: defaultdict[float, float] = defaultdict(float)
    onsets: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for (cycle, track, role), weight in strongest.items():
        weights[cycle] += weight
        onsets[track, role].append(cycle)

    gaps = Counter(round(b - a, 9) for cycles in onsets.values() for a, b in pairwise(sorted(cycles)))
    lengths = {Fraction(gap).limit_denominator(20_000) for gap, _ in gaps.most_common(4)} | {Fraction(1)}
    candidates = {1 / (length * multiple) for length in lengths if length for multiple in _GAP_MULTIPLES}
    tappable = sorted(beats for beats in candidates if _SLOWEST_BPM <= beats * cps * 60 <= _FASTEST_BPM)
    plainest = Fraction(2) ** round(math.log2(_USUAL_BPM / 60 / cps))
    if len(weights) < 2:
        return plainest
    return max(tappable, key=lambda beats: _fit(weights, float(beats)) * _likelihood(beats, cps), default=plainest)


def _fit(weights: dict[float, float], beats_per_cycle: float) -> float:
    """High where the beats carry much weight and the other onsets fall on simple parts of a beat."""
    on_beats = on_parts = 0.0
    for cycle, weight in weights.items():
        beat = cycle * beats_per_cycle
        if _is_whole(beat):
            on_beats += weight
        if _is_whole(beat * 4):
            on_parts += weight
        elif _is_whole(beat * 6):
            on_parts += 0.8 * weight
    beats = (max(weights) - min(weights)) * beats_per_cycle + 1
    total = sum(weights.values())
    # The root of the count takes away the edge that a slow grid has by picking only the strongest onsets.
    return (on_beats + 0.01 * total) / math.pow(beats, 0.6) * (0.2 + on_parts / total)


def _is_whole(number: float) -> bool:
    return abs(number - round(number)) < _ON_THE_BEAT


def _likelihood(beats_per_cycle: Fraction, cps: float) -> float:
    octaves = math.log2(beats_per_cycle * cps * 60 / _USUAL_BPM) / _BPM_SPREAD_OCTAVES
    habit = 1.4 if beats_per_cycle == 4 else 1.1 if beats_per_cycle.denominator == 1 else 1.0
    return habit * math.exp(-(octaves**2) / 2)


def _beats_per_bar(cues: list[Cue], beats_per_cycle: Fraction) -> int:
    if beats_per_cycle.denominator == 1 and beats_per_cycle > 2:
        whole = int(beats_per_cycle)
        return whole if whole < 8 else next((beats for beats in _BAR_LIKELIHOODS if whole % beats == 0), whole)
    steps_per_cycle = float(beats_per_cycle) * _STEPS_PER_BEAT
    rhythm = {(round(cue.cycle * steps_per_cycle), cue.track, cue.voice.sound.name) for cue in cues}

    def repetition(beats: int) -> float:
        repeats = sum((step + beats * _STEPS_PER_BEAT, track, sound) in rhythm for step, track, sound in rhythm)
        return (repeats + 0.2 * len(rhythm)) * _BAR_LIKELIHOODS[beats]

    return max(_BAR_LIKELIHOODS, key=repetition)
