"""Every onset as a row that could be played, weighed by how much a listener would miss it."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from livebeat.chart.bars import DOWNBEAT, TICKS, Bar, split_bars, strength
from livebeat.chart.focus import Focus
from livebeat.chart.parts import BACKBONE, DRUM_WEIGHTS, KIT, LONGEST_STRUM_GAP, Part, Role
from livebeat.schedule.cue import Cue
from livebeat.schedule.level import Schedule

_MOST_HITS = 3
_BACKING_WEIGHTS = {Role.LEAD: 0.9, Role.BASS: 0.8, Role.CHORDS: 0.7}
_THIRD_KEY_COST = 2.0
_RIDE = "rd"  # keeps time like a hat, where any other cymbal is an accent


class Hit(NamedTuple):
    """One sound of a row."""

    emphasis: float  # added to the strength of its place, says how much it deserves a key beside the row's first
    cue: int
    part: Part


_Onset = tuple[int, float, list[Hit]]  # of one part: its sample, its weight and its sounds


@dataclass(slots=True)
class Row:
    sample: int
    tick: int
    bar: Bar
    weight: float
    in_focus: bool
    hits: list[Hit]  # a note takes the first; a chord, the first few
    placed: tuple[int, ...] = ()  # the author's lane for each hit

    def accent(self, hit: int) -> float:
        return strength(self.tick, self.bar.beats) + self.hits[hit].emphasis - _THIRD_KEY_COST * (hit - 1)


def level_rows(schedule: Schedule, tracks: Collection[str]) -> list[list[Row]]:
    """Each bar's rows through a whole level. A player's `tracks` override `@play`."""
    cues, chosen = schedule.cues, tracks or schedule.play
    return rows_of(split_bars(cues, chosen, (0, schedule.end_sample), schedule), cues, Focus(chosen))


def rows_of(bars: Sequence[Bar], cues: Sequence[Cue], focus: Focus) -> list[list[Row]]:
    """Each bar's rows, in time order."""
    rows = []
    for _, grouped in groupby(bars, attrgetter("phrase")):
        phrase = list(grouped)
        part = focus.choose(phrase, cues)
        rows += [_bar_rows(bar, part, cues) for bar in phrase]
    return rows


def _bar_rows(bar: Bar, focus: Part, cues: Sequence[Cue]) -> list[Row]:
    rows: dict[int, Row] = {}
    for part in sorted(bar.lines, key=lambda part: part != focus):
        in_focus = part == focus
        sounded = _drum_hits(bar, cues) if part is KIT else _pitched_hits(bar, part, in_focus, cues)
        for sample, weight, hits in sounded:
            tick = bar.ticks[sample]
            weight += strength(tick, bar.beats)
            row = rows.get(sample)
            if row is None:
                rows[sample] = Row(sample, tick, bar, weight, in_focus, hits)
            elif row.in_focus or weight <= row.weight:
                row.hits += hits
                # A note of the tune stands out when the kick or the snare plays it too.
                row.weight += 0.25 * (row.in_focus and hits[0].emphasis >= 0)
            else:
                row.hits[:0] = hits
                row.weight = weight
    for row in rows.values():
        if len(row.hits) > 2:
            row.hits[1:] = sorted(row.hits[1:], key=attrgetter("emphasis"), reverse=True)[: _MOST_HITS - 1]
    ordered = [rows[sample] for sample in bar.ticks]
    # Onsets this close can never both be played, so a chart that is short of notes may take either as a chord.
    for pair in pairwise(ordered):
        for row in pair if pair[1].sample - pair[0].sample <= LONGEST_STRUM_GAP else ():
            row.hits += [row.hits[0]._replace(emphasis=-math.inf) for _ in range(_MOST_HITS - len(row.hits))]
    return ordered


def _drum_hits(bar: Bar, cues: Sequence[Cue]) -> list[_Onset]:
    line = bar.lines[KIT]
    loudest = max([cues[index].voice.level for struck in line.values() for index in struck])
    sounded = []
    for sample, struck in line.items():
        drums: dict[str, tuple[float, Hit]] = {}  # layered copies of a drum are one hit
        for index in struck:
            voice = cues[index].voice
            role, level = voice.sound.role, voice.level / loudest
            if role == "cymbal" and voice.sound.patch != _RIDE and strength(bar.ticks[sample], bar.beats) == DOWNBEAT:
                emphasis = 1.0
            elif role in BACKBONE and level > 0.3:  # any quieter is a ghost note
                emphasis = 0.0 if role == "kick" else 0.5
            else:
                emphasis = -2.0
            weight = DRUM_WEIGHTS.get(role, 0.0) * min(2 * level, 1.0) + level - 0.5
            if role not in drums or weight > drums[role][0]:
                drums[role] = weight, Hit(emphasis, index, KIT)
        ranked = sorted(drums.values(), key=lambda drum: -drum[0])
        sounded.append((sample, ranked[0][0], [hit for _, hit in ranked]))
    return sounded


def _pitched_hits(bar: Bar, part: Part, in_focus: bool, cues: Sequence[Cue]) -> list[_Onset]:
    line = bar.lines[part]
    if not in_focus:
        weight = _BACKING_WEIGHTS[part.role]
        return [(sample, weight, [Hit(-1.5, _top_down(struck, cues)[0], part)]) for sample, struck in line.items()]
    loudest = max([cues[index].voice.level for struck in line.values() for index in struck])
    ticks = [bar.ticks[sample] for sample in line] + [bar.beats * TICKS]
    sounded = []
    last_pitch = None
    for (sample, struck), (tick, next_tick) in zip(line.items(), pairwise(ticks), strict=True):
        chord = _top_down(struck, cues)
        voice = cues[chord[0]].voice
        # The ear keeps the loud notes, the long ones and those that move.
        weight = (
            3.5 * voice.level / loudest + 1.5 * min((next_tick - tick) / TICKS, 1.5) + 0.3 * (voice.pitch != last_pitch)
        )
        sounded.append((sample, weight, [Hit(1.0, index, part) for index in chord[:_MOST_HITS]]))
        last_pitch = voice.pitch
    return _gather_strums(sounded) if part.role is Role.CHORDS else sounded


def _gather_strums(sounded: list[_Onset]) -> list[_Onset]:
    """A strum is played as a chord on its first note, and its other notes count for next to nothing."""
    gathered = sounded[:1]
    first = 0
    for (before, _, _), (sample, weight, hits) in pairwise(sounded):
        if sample - before > LONGEST_STRUM_GAP:
            first = len(gathered)
            gathered.append((sample, weight, hits))
        else:
            begin, most, chord = gathered[first]
            gathered[first] = begin, max(most, weight), [*chord, Hit(*chord[0])][:_MOST_HITS]
            gathered.append((sample, -DOWNBEAT, hits))
    return gathered


def _top_down(struck: list[int], cues: Sequence[Cue]) -> list[int]:
    """A chord's different notes from the highest, which is the one heard as the tune."""
    if len(struck) == 1:
        return struck
    notes: dict[int, int] = {}
    for pitch, index in sorted([(cues[index].voice.pitch or 0.0, index) for index in struck], reverse=True):
        notes.setdefault(round(pitch) % 12, index)
    return list(notes.values())
