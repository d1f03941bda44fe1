"""The charts of Stars: phrases of the song, each short enough to be played back from memory."""

import math
import random
from bisect import bisect_left
from collections.abc import Collection, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from livebeat.chart.limits import MS, claim
from livebeat.chart.notes import Chart, Difficulty, Note, identity_of
from livebeat.chart.placed import place
from livebeat.chart.rating import rate
from livebeat.chart.rows import Row, level_rows
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.level import BARS_PER_PHRASE, Schedule
from livebeat.schedule.splice import Piece, Splice

STARS = 6
COUNTS = 4
_LEAST_SHARE = 0.6  # of the last phrase's notes; a thinner passage is passed over
_RATING_PER_NOTE = 0.2  # of the longest phrase


class Memory(NamedTuple):
    """What a player is asked to remember."""

    first_notes: int
    most_notes: int
    gap_samples: int
    longest_samples: int  # from a phrase's first note to its last


MEMORIES = {
    Difficulty.EASY: Memory(2, 5, 380 * MS, 5 * RATE),
    Difficulty.NORMAL: Memory(3, 7, 230 * MS, 6 * RATE),
    Difficulty.HARD: Memory(4, 9, 160 * MS, 7 * RATE),
    Difficulty.EXPERT: Memory(5, 12, 110 * MS, 8 * RATE),
}


class Pieces(NamedTuple):
    call: Piece
    rest: Piece  # in which the four counts fall
    response: Piece


def append_round(splice: Splice, schedule: Schedule, begin_beat: int, end_beat: int) -> Pieces:
    """The phrase, the whole bars after it that hold four counts, and the phrase again, so that its harmony fits."""
    per_bar = schedule.grid.beats_per_bar
    count_beats = math.ceil(COUNTS / per_bar) * per_bar
    whole_bars = int(schedule.beat_at(schedule.end_sample + 1) / per_bar)
    count_from = max(min(end_beat, whole_bars * per_bar - count_beats), 0)
    return Pieces(
        splice.append(begin_beat, end_beat),
        splice.append(count_from, count_from + count_beats),
        splice.append(begin_beat, end_beat),
    )


def star_charts(schedule: Schedule, _lanes: int, tracks: Collection[str] = ()) -> dict[Difficulty, Chart]:
    """The notes are those of the responses, on the timeline that `append_round` makes of the chart's phrases."""
    bars = level_rows(schedule, tracks)
    placed = [] if tracks else place(bars, schedule.placed_lanes or (), STARS)
    rows = [row for bar in placed or bars for row in bar if row.in_focus]
    return {difficulty: _chart(schedule, rows, difficulty) for difficulty in Difficulty}


def _chart(schedule: Schedule, rows: Sequence[Row], difficulty: Difficulty) -> Chart:
    memory, per_bar, splice = MEMORIES[difficulty], schedule.grid.beats_per_bar, Splice(schedule)
    notes: list[Note] = []
    phrases: list[tuple[int, int]] = []
    lengths = [0]
    first = 0
    while first < len(rows):
        grown = round((memory.most_notes - memory.first_notes) * min(1.3 * rows[first].sample / schedule.end_sample, 1))
        phrase = _phrase(rows, first, memory.first_notes + min(grown, len(phrases)), memory)
        next_bar = rows[first].bar.number + 1
        if len(phrase) >= _LEAST_SHARE * lengths[-1]:
            next_bar = phrase[-1].bar.number + 1
            phrases.append((phrase[0].bar.number * per_bar, next_bar * per_bar))
            lengths.append(len(phrase))
            shift = append_round(splice, schedule, *phrases[-1]).response.shift
            for row, star in zip(phrase, _stars(phrase, schedule.cues), strict=True):
                cue = row.hits[0].cue
                notes.append(Note(row.sample + shift, None, star, schedule.cues[cue].track, cue))
            # Skipping keeps the level about as long as the song; doing so by fours keeps its chords in order.
            next_bar += max(splice.beats // per_bar - next_bar, 0) // BARS_PER_PHRASE * BARS_PER_PHRASE
        first = bisect_left(rows, next_bar, key=lambda row: row.bar.number)
    rating = round(rate(notes) + _RATING_PER_NOTE * max(lengths), 2)
    # The same notes are another task with another difficulty's window.
    return Chart(tuple(notes), STARS, difficulty, rating, f"{identity_of(notes, STARS)}-{difficulty}", tuple(phrases))


def _phrase(rows: Sequence[Row], first: int, length: int, memory: Memory) -> list[Row]:
    """One part's next notes in their own rhythm, less the weaker ones of any run that is too quick."""
    lead = rows[first]
    near = rows[first : bisect_left(rows, lead.sample + memory.longest_samples, key=lambda row: row.sample)]
    part = list(takewhile(lambda row: row.placed or row.hits[0].part == lead.hits[0].part, near))
    taken: list[int] = []
    kept = [row for row in sorted(part, key=lambda row: -row.weight) if claim(taken, row.sample, memory.gap_samples)]
    if lead.placed:  # its author meant a bar to be heard whole
        length = min(max(length, sum(row.bar is lead.bar for row in kept)), memory.most_notes)
    return sorted(kept, key=lambda row: row.sample)[:length]


def _stars(phrase: Sequence[Row], cues: Sequence[Cue]) -> list[int]:
    """A tone keeps its star through a phrase, and a higher one lies further right."""
    if phrase[0].placed:
        return [row.placed[0] for row in phrase]
    dice = random.Random(phrase[0].sample)
    voices = [cues[row.hits[0].cue].voice for row in phrase]
    tones = [(round(voice.pitch or 0), voice.sound.name) for voice in voices]
    ranked = sorted(set(tones))
    if len(ranked) == 1:  # a bare pulse would leave nothing to remember
        return [star % STARS for star in accumulate(dice.randrange(1, STARS) for _ in phrase)]
    stars = sorted(dice.sample(range(STARS), min(len(ranked), STARS)))
    return [stars[ranked.index(tone) * len(stars) // len(ranked)] for tone in tones]
