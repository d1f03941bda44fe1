"""A scrolling piano roll and a scope: what was just heard, and what is coming."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from livebeat.pattern.tonal.notes import midi_to_note
from livebeat.schedule.cue import RATE, Cue
from livebeat.stage.jam import Jam
from livebeat.stage.playback import cues_between
from livebeat.ui import sprites, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.hints import draw_tag
from livebeat.ui.theme import Color

_PAST_SAMPLES, _COMING_SAMPLES = round(1.2 * RATE), round(2.8 * RATE)
_SPARE_SAMPLES = RATE  # placed beyond the edge, so that notes are not placed anew each frame
_LONG_NOTE_SAMPLES = 4 * RATE
_MOST_NOTES, _MOST_DRUMS, _MOST_BEAT_LINES, _MOST_GLOWS = 500, 8, 48, 16
_LEAST_PITCHES = 24
_NAMES_WIDTH, _DRUM_HEIGHT, _LONE_DRUM_HEIGHT = 34, 17, 44
_SCOPE_POINTS, _SCOPE_STRIDE = 144, 8
_SCOPE_SHARES = np.linspace(0, 1, _SCOPE_POINTS)
_GRID = theme.mix(theme.PANEL, theme.LINE, 0.3)


@lru_cache(maxsize=512)
def _bar(width: int, height: int, color: Color) -> pygame.Surface:
    return sprites.box(width, height, max(1, min(width, height) // 3), color, 1, None, 0)


def _drum(cue: Cue) -> str:
    return cue.voice.sound.name.rpartition("_")[2]


class _Rows(NamedTuple):
    """Pitches above, and under them a row for each sound that has none."""

    low: int = 48
    high: int = 72
    drums: tuple[str, ...] = ()  # from the bottom up
    has_pitches: bool = False


def _rows_for(cues: list[Cue], before: _Rows) -> _Rows:
    """The rows stay as they are while the notes still suit them."""
    pitches = [pitch for cue in cues if (pitch := cue.voice.pitch) is not None]
    low, high, drums, _ = before
    if pitches:
        least, most = math.floor(min(pitches)) - 1, math.ceil(max(pitches)) + 1
        if least < low or most > high or high - low > most - least + _LEAST_PITCHES:
            spare = max(2, (_LEAST_PITCHES - most + least) // 2)
            low, high = least - spare, most + spare
    hits = sorted((cue for cue in cues if cue.voice.pitch is None), key=lambda cue: cue.voice.sound.role != "kick")
    heard = dict.fromkeys(map(_drum, hits))
    drums = tuple(dict.fromkeys([*(name for name in drums if name in heard), *heard]))
    return _Rows(low, high, drums[:_MOST_DRUMS], bool(pitches))


class PianoRoll:
    def __init__(self, color_of: Callable[[str], Color]) -> None:
        self._color_of = color_of
        self._rows = _Rows()
        self._area = FRect()
        self._cues: list[Cue] = []
        self._reach = 0  # the sample up to which they were written
        self._placed_for: object = None
        self._bars: list[tuple[pygame.Surface, int, int]] = []  # x is in pixels from sample 0

    def draw(self, canvas: Canvas, rect: FRect, jam: Jam, sounding: Iterable[tuple[float, Cue]]) -> None:
        area = self._area = FRect(rect.left + _NAMES_WIDTH, rect.top, rect.width - _NAMES_WIDTH, rect.height)
        timeline, sample = jam.timeline, jam.sample
        per_sample = area.width / (_PAST_SAMPLES + _COMING_SAMPLES)
        now_x = area.left + _PAST_SAMPLES * per_sample
        cues, wanted = self._cues_to_show(jam), (sample // _SPARE_SAMPLES, area, canvas.scale)
        if cues is not self._cues or wanted != self._placed_for:
            self._cues, self._placed_for = cues, wanted
            self._place(canvas, sample, per_sample)
        self._draw_names(canvas)
        with canvas.clipped(area):
            first, last = timeline.beat_at(sample - _PAST_SAMPLES), timeline.beat_at(sample + _COMING_SAMPLES)
            for beat in range(max(math.ceil(first), 0), math.ceil(last))[:_MOST_BEAT_LINES]:
                x = now_x + (timeline.sample_of_beat(beat) - sample) * per_sample
                canvas.fill((x, area.top, 1, area.height), _GRID if beat % timeline.grid.beats_per_bar else theme.LINE)
            shift = round((now_x - sample * per_sample) * canvas.scale)
            canvas.surface.fblits([(bar, (x + shift, y)) for bar, x, y in self._bars])
            canvas.surface.blit(_veil(canvas.area(area.move_to(width=now_x - area.left)).size), canvas.area(area))
            if jam.running and jam.on_next_cycle and jam.landing > sample:
                x = min(now_x + (jam.landing - sample) * per_sample, area.right - 2)
                canvas.fill((x - 1, area.top, 2, area.height), theme.GOOD)
                draw_tag(canvas, "NEW CODE", (x - 6, area.top + 12), theme.GOOD, 11, "midright")
        canvas.fill((now_x - 0.75, area.top, 1.5, area.height), theme.MUTED)
        voices = {(id(cue.voice), cue.track): (brightness, cue) for brightness, cue in sounding}
        glows = {(self._row_of(cue), cue.track): brightness for brightness, cue in voices.values()}
        for (row, track), brightness in list(glows.items())[:_MOST_GLOWS]:
            if row:
                canvas.glow((now_x, row[0]), (30, 18), self._color_of(track), brightness)
                canvas.glow((now_x, row[0]), 7, theme.TEXT, brightness * 1.5)

    def _cues_to_show(self, jam: Jam) -> list[Cue]:
        """After an edit the old notes stay until the new ones fill the view, or a slider would make it blink."""
        if not jam.running:
            self._reach = 0
            return []
        if jam.written_sample < min(self._reach, jam.sample + _COMING_SAMPLES):
            return self._cues
        self._reach = jam.written_sample
        return jam.cues

    @property
    def _drum_height(self) -> float:
        """Drums alone may take the room of the pitches."""
        share = self._area.height / max(len(self._rows.drums), 1)
        return _DRUM_HEIGHT if self._rows.has_pitches else min(_LONE_DRUM_HEIGHT, share)

    def _drum_y(self, name: str) -> float:
        return self._area.bottom - (self._rows.drums.index(name) + 0.5) * self._drum_height

    def _pitch_y(self, pitch: float) -> float:
        low, high, drums, _ = self._rows
        return self._area.top + (self._area.height - len(drums) * _DRUM_HEIGHT) * (high - pitch) / (high - low)

    def _row_of(self, cue: Cue) -> tuple[float, float] | None:
        """Its middle and its height."""
        if (pitch := cue.voice.pitch) is not None:
            return self._pitch_y(pitch), max(5, min(self._pitch_y(0) - self._pitch_y(1), 10))
        if (name := _drum(cue)) in self._rows.drums:
            return self._drum_y(name), self._drum_height * 0.65
        return None

    def _place(self, canvas: Canvas, sample: float, per_sample: float) -> None:
        begin = sample - _PAST_SAMPLES
        held = [cue for cue in cues_between(self._cues, begin - _LONG_NOTE_SAMPLES, begin) if cue.end_sample > begin]
        cues = held + cues_between(self._cues, begin, sample + _COMING_SAMPLES + _SPARE_SAMPLES)
        cues = cues[:: 1 + len(cues) // _MOST_NOTES]
        self._rows = _rows_for(cues, self._rows)
        looks: dict[tuple[str, int], tuple[pygame.Surface, int] | None] = {}  # equal notes share their voice
        bars = {}  # notes that lie on each other are drawn once
        for cue in cues:
            if (key := (cue.track, id(cue.voice))) not in looks:
                looks[key] = self._look(canvas, cue, per_sample)
            if look := looks[key]:
                bars[round(cue.sample * per_sample * canvas.scale), look[1]] = look[0]
        self._bars = [(bar, x, y) for (x, y), bar in bars.items()]

    def _look(self, canvas: Canvas, cue: Cue, per_sample: float) -> tuple[pygame.Surface, int] | None:
        if not (row := self._row_of(cue)):
            return None
        length = min(
            (cue.end_sample - cue.sample) * per_sample - 1.5, row[1] * 0.65 if cue.voice.pitch is None else 1000
        )
        bar = _bar(canvas.pixels(max(length, 3)), canvas.pixels(row[1]), self._color_of(cue.track))
        return bar, round((row[0] - row[1] / 2) * canvas.scale)

    def _draw_names(self, canvas: Canvas) -> None:
        area, (low, high, drums, has_pitches) = self._area, self._rows
        octaves = [pitch for pitch in range(low + 2, high - 1) if pitch % 12 == 0 and has_pitches]
        names = {self._pitch_y(pitch): midi_to_note(pitch).lower() for pitch in octaves}
        names |= {self._drum_y(name): name[:4] for name in drums}
        for y, name in names.items():
            canvas.fill((area.left, y, area.width, 1), _GRID)
            canvas.text(name, (area.left - 8, y), 11, theme.FAINT, "mono", "midright")


@lru_cache(maxsize=2)
def _veil(size: tuple[int, int]) -> pygame.Surface:
    """Lies over what has been heard, and thickens towards the edge."""
    return sprites.tinted(theme.PANEL, np.linspace(1, 0.35, size[0])[:, None].repeat(size[1], 1))


def draw_scope(canvas: Canvas, area: FRect, frames: NDArray[np.float32]) -> None:
    mono = (frames[:, 0] + frames[:, 1]).reshape(-1, _SCOPE_STRIDE).sum(axis=1) / _SCOPE_STRIDE
    # Starting where the wave rises through zero holds a steady tone still.
    spare = len(mono) - _SCOPE_POINTS
    start = int(np.argmax((mono[:spare] < 0) & (mono[1 : spare + 1] >= 0)))
    wave = np.tanh(mono[start : start + _SCOPE_POINTS] * 1.6)
    points = np.array((area.left + area.width * _SCOPE_SHARES, area.centery - wave * area.height / 2)).T * canvas.scale
    for offset in range(canvas.pixels(1.4)):  # pygame's smooth lines are one pixel wide
        pygame.draw.aalines(canvas.surface, theme.ACCENT, False, (points + offset * 0.8).tolist())
