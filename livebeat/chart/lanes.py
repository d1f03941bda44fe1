"""Gives each chosen sound a lane: the one that the music asks for if it is free, else the best that is."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from livebeat.chart.contour import Contour, Tone
from livebeat.chart.kit import lay_out
from livebeat.chart.limits import MS
from livebeat.chart.parts import BACKBONE, KIT, Part
from livebeat.chart.rows import Hit, Row
from livebeat.chart.thinning import Keys
from livebeat.schedule.cue import RATE, Cue

_COMFORTABLE_REPEAT = 170 * MS  # one finger tires of anything faster, even where the rules allow it
_HURRY_COST, _CUT_HOLD_COST, _DISPLACE_COST = 2.5, 5.0, 9.0  # in lanes of distance from the wanted one
_LEAST_HOLD_BEATS, _LEAST_HOLD_SAMPLES, _SURE_HOLD_SAMPLES = 1.4, 0.45 * RATE, 0.8 * RATE


@dataclass(slots=True)
class Press:
    """A note in the making."""

    row: Row
    hit: Hit
    cue: Cue
    end_sample: int | None  # where its sound lets go, if that makes it long enough for a hold
    lane: int
    wanted: float = 0.0
    has_right_of_way: bool = False

    @property
    def is_tune(self) -> bool:
        return self.row.in_focus and self.hit is self.row.hits[0]

    @property
    def is_lower_note(self) -> bool:
        """Of a chord that one part plays."""
        first = self.row.hits[0]
        return self.hit is not first and self.hit.part is not KIT and self.hit.part == first.part


def presses_of(bars: Sequence[list[Row]], keys: Keys, cues: Sequence[Cue]) -> list[Press]:
    """In time order, and within a row by importance."""
    presses = []
    for row in (row for bar in bars for row in bar if row.sample in keys):
        hold_samples = min(max(_LEAST_HOLD_BEATS * row.bar.beat_samples, _LEAST_HOLD_SAMPLES), _SURE_HOLD_SAMPLES)
        for index, hit in enumerate(row.hits[: keys[row.sample]]):
            cue = cues[hit.cue]
            is_tune = row.in_focus and hit.part == row.hits[0].part
            is_held = is_tune and cue.end_sample - cue.sample >= hold_samples and cue.voice.sustains
            presses.append(
                Press(row, hit, cue, cue.end_sample if is_held else None, row.placed[index] if row.placed else 0)
            )
    return presses


class Lanes:
    """Hands out lanes in time order, over any number of calls."""

    def __init__(self, lanes: int) -> None:
        self._gap = self._hurried = 0
        self._pressed = [-math.inf] * lanes
        self._held_until = [-math.inf] * lanes
        self._usage = [0] * lanes
        self._usage_before_phrase = [0] * lanes
        self._phrase: int | None = None
        self._contours: dict[Part, Contour] = {}
        self._last_tone: Press | None = None

    def assign(self, presses: Sequence[Press], lane_gap: int) -> None:
        self._gap, self._hurried = lane_gap, max(lane_gap, _COMFORTABLE_REPEAT)
        for number, grouped in groupby(presses, lambda press: press.row.bar.phrase):
            if number != self._phrase:  # the pieces of a phrase are all laid out from the same figures
                self._phrase, self._usage_before_phrase = number, self._usage.copy()
                self._contours.clear()
            self._plan(list(grouped))

    def _plan(self, phrase: list[Press]) -> None:
        melodies: defaultdict[Part, list[Press]] = defaultdict(list)
        drums: defaultdict[tuple[str, str], list[Press]] = defaultdict(list)
        for press in phrase:
            if press.hit.part is KIT:
                sound = press.cue.voice.sound
                drums[sound.role, sound.name].append(press)
            elif not press.is_lower_note:
                melodies[press.hit.part].append(press)
        for melody in melodies.values():
            self._plan_melody(melody)
        if drums:
            self._plan_drums(drums)
        for index, press in enumerate(phrase):
            if press.is_lower_note:
                press.wanted = phrase[index - 1].lane - 0.9  # it lies to the left
            self._settle(press, phrase, index)

    def _plan_melody(self, melody: list[Press]) -> None:
        last = self._last_tone if self._last_tone and self._last_tone.hit.part == melody[0].hit.part else None
        before = last.row.sample if last else -math.inf
        tones = []
        for press in melody:
            row = press.row
            tones.append(
                Tone(row.bar.number, row.tick, press.cue.voice.pitch or 0.0, row.sample - before < self._hurried)
            )
            before = row.sample
        contour = self._contours.setdefault(melody[0].hit.part, Contour(self._usage_before_phrase))
        path = contour.follow(tones, (last.cue.voice.pitch or 0.0, last.lane) if last else None)
        for press, lane in zip(melody, path, strict=True):
            press.wanted, press.has_right_of_way = lane, press.is_tune
        if melody[-1].is_tune:
            self._last_tone = melody[-1]

    def _plan_drums(self, drums: dict[tuple[str, str], list[Press]]) -> None:
        samples = {drum: [press.row.sample for press in presses] for drum, presses in drums.items()}
        for drum, place in lay_out(samples, self._hurried, self._usage_before_phrase).items():
            for press in drums[drum]:
                press.wanted = place
                press.has_right_of_way = drum[0] in BACKBONE and press.row.in_focus and press.row.hits[0].part is KIT

    def _settle(self, press: Press, phrase: list[Press], index: int) -> None:
        sample = press.row.sample
        lane = round(press.wanted)
        if not (press.has_right_of_way and sample - self._pressed[lane] >= self._hurried):
            lane = self._best_free_lane(press, phrase, index)
        press.lane = lane
        self._pressed[lane] = sample
        self._held_until[lane] = press.end_sample or sample
        self._usage[lane] += 1

    def _best_free_lane(self, press: Press, phrase: list[Press], index: int) -> int:
        sample, wanted = press.row.sample, press.wanted
        costs = [
            math.inf
            if sample - pressed < self._gap
            else abs(lane - wanted)
            + _HURRY_COST * (sample - pressed < self._hurried)
            + _CUT_HOLD_COST * (held > sample)
            for lane, (pressed, held) in enumerate(zip(self._pressed, self._held_until, strict=True))
        ]
        for ahead in range(index + 1, len(phrase)):
            coming = phrase[ahead]
            if coming.row.sample - sample >= self._hurried:
                break
            # A drum does not make way for its own next hit: the two take turns.
            is_own = press.hit.part is KIT and coming.hit.part is KIT and coming.wanted == wanted
            if coming.has_right_of_way and not is_own:
                costs[round(coming.wanted)] += _DISPLACE_COST
        return costs.index(min(costs))
