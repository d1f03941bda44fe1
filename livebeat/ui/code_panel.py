"""A song's own code, in which each token lights up as it sounds."""

import itertools
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import lru_cache

import pygame
from pygame import FRect
from pygame.typing import RectLike

from livebeat.language.syntax import classify
from livebeat.schedule.cue import RATE, Cue
from livebeat.stage.playback import cues_between
from livebeat.ui import sprites, text, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.code_layout import CodeLayout, wrap_rows
from livebeat.ui.motion import Glide, fade
from livebeat.ui.theme import Color

_SIZES = (20, 18, 16, 15, 14, 13, 12, 11)  # the largest at which the whole song fits is taken, else the smallest
_LEAST_PIXELS = 12
_LARGE_SIZE = 15
_LINE_SPACING = 1.5
_TRACK_COLORS = (theme.PINK, theme.ACCENT, theme.GOLD, theme.GOOD, theme.VIOLET)
_FLASH_SECONDS, _RELEASE_SECONDS, _SUSTAIN = 0.4, 0.2, 0.5
_LOOK_BACK_SAMPLES = 8 * RATE  # after a jump, for the notes that are still held
_MOST_LIT = 100
_FOLLOW_SAMPLES = 2 * RATE  # how often the panel asks itself where the music is
_MOST_FOLLOWED_CUES = 200
_FEATURED_WEIGHT = 4
_WORTH_SCROLLING = 1.15  # times the sounding tokens now in view

Location = tuple[int, int]


def _one_to_a_cell(code: str) -> str:
    return "".join("·" if unicodedata.category(each)[0] == "M" else text.drawable(each, "mono") for each in code)


@lru_cache(maxsize=512)
def _lit_token(code: str, pixels: int, color: Color) -> pygame.Surface:
    letters = text.render(_one_to_a_cell(code), "mono_bold", pixels, theme.TEXT)
    size = letters.width + pixels // 3, round(pixels * 1.35)
    token = sprites.box(*size, pixels // 4, theme.mix(theme.INK, color, 0.5), 1, color, 1).copy()
    token.blit(letters, letters.get_rect(center=token.get_rect().center))
    return token


class CodePanel:
    """Wraps and sizes the code to fit. What is still too long scrolls to where the most is sounding."""

    def __init__(self, code: str, cues: list[Cue], featured_tracks: Collection[str] = ()) -> None:
        """`cues` are in time order, and may be added to. Scrolling favours the featured tracks."""
        self._code = code
        self._kinds = classify(code)
        self._cues = cues
        self._featured = featured_tracks
        self._track_colors: dict[str, Color] = {}
        self._sounding: dict[Location, Cue] = {}
        self._read_until = float("inf")
        self._fitted_to: tuple[tuple[int, int], float] | None = None
        self._images: dict[int, pygame.Surface] = {}  # of the rows in view
        self._followed: int | None = None
        self._scroll = Glide(0.18)
        self.top_row = 0

    def lit(self, sample: float) -> dict[Location, tuple[float, str]]:
        """The tokens that sound at this sample, each with its brightness from 0 to 1 and its track."""
        if not 0 <= sample - self._read_until < _LOOK_BACK_SAMPLES:
            self._sounding, self._read_until = {}, sample - _LOOK_BACK_SAMPLES
        for cue in cues_between(self._cues, self._read_until, sample):
            self._sounding.update(dict.fromkeys(cue.locations, cue))
        self._read_until = sample
        lit = {}
        for location, cue in self._sounding.items():
            held = _SUSTAIN * fade(max(0, sample - cue.end_sample) / RATE, _RELEASE_SECONDS)
            if brightness := max(held, fade((sample - cue.sample) / RATE, _FLASH_SECONDS)):
                lit[location] = brightness, cue.track
        self._sounding = {location: self._sounding[location] for location in lit}
        return lit

    def draw(self, canvas: Canvas, rect: RectLike, sample: float, still: bool = False) -> None:
        """Draws only the code: put a panel under it. With `still` it jumps instead of scrolling."""
        area = canvas.area(rect)
        if self._fitted_to != (area.size, canvas.scale):
            self._fit(canvas, area)
        self._follow(sample)
        top = self.top_row if still else self._scroll.toward(self.top_row, sample / RATE)
        rows = range(int(top), min(len(self.layout.rows), int(top + 0.99) + self.rows_in_view))
        self._images = {index: self._images.get(index) or self._render_row(index) for index in rows}
        origin = area.left, area.top - round(top * self._row_pixels)
        lit = self.lit(sample)
        with canvas.clipped(FRect(rect).inflate(24, 0)):
            canvas.surface.fblits(
                [(image, (origin[0], origin[1] + index * self._row_pixels)) for index, image in self._images.items()]
            )
            self._draw_lit(canvas, origin, rows, lit)
        if (count := len(self.layout.rows)) > self.rows_in_view:
            rail = FRect(rect)
            length = max(20, rail.height * self.rows_in_view / count)
            y = rail.top + (rail.height - length) * top / (count - self.rows_in_view)
            canvas.pill((rail.right + 5, y, 3, length), theme.LINE)

    def _fit(self, canvas: Canvas, area: pygame.Rect) -> None:
        self._fitted_to = area.size, canvas.scale
        self._gutter = len(str(self._code.rstrip().count("\n") + 1)) + 2
        for size in _SIZES:
            self._pixels = max(canvas.pixels(size), _LEAST_PIXELS)
            self._cell = text.cell_width("mono", self._pixels)
            self._row_pixels = round(self._pixels * _LINE_SPACING)
            columns = max(8, area.width // self._cell - self._gutter)
            self.rows_in_view = max(1, area.height // self._row_pixels)
            rows = list(itertools.islice(wrap_rows(self._code, columns), self.rows_in_view + 1))
            # Large type is not worth a tangle of wrapped lines.
            tidy = size < _LARGE_SIZE or sum(not row.line for row in rows) <= len(rows) * 0.6
            if len(rows) <= self.rows_in_view and tidy:
                break
        self.layout = CodeLayout(self._code, columns)
        self._images = {}
        self.top_row, self._followed, self._scroll = 0, None, Glide(0.18)

    def _follow(self, sample: float) -> None:
        spare = len(self.layout.rows) - self.rows_in_view
        stretch = max(0, int(sample // _FOLLOW_SAMPLES))
        if spare <= 0 or stretch == self._followed:
            return
        self._followed = stretch
        cues = cues_between(self._cues, stretch * _FOLLOW_SAMPLES, (stretch + 2) * _FOLLOW_SAMPLES)
        tokens = {
            (start, _FEATURED_WEIGHT if cue.track in self._featured else 1)
            for cue in cues[:: 1 + len(cues) // _MOST_FOLLOWED_CUES]
            for start, _ in cue.locations
        }
        weights: Counter[int] = Counter()
        for start, weight in tokens:
            weights[self.layout.row_of(start)] += weight

        def seen(top: int) -> int:
            return sum(weights.get(row, 0) for row in range(top, top + self.rows_in_view))

        best = max(sorted(weights)[:: 1 + len(weights) // 40], key=seen, default=self.top_row)
        if seen(best) > _WORTH_SCROLLING * seen(self.top_row):
            last = max(row for row in weights if row < best + self.rows_in_view)
            self.top_row = max(0, min((best + last + 2 - self.rows_in_view) // 2, spare))

    def _render_row(self, index: int) -> pygame.Surface:
        row = self.layout.rows[index]
        column = self._gutter + row.indent
        image = pygame.Surface(((column + row.end - row.start) * self._cell + 2, self._row_pixels), pygame.SRCALPHA)
        runs = [(0, str(row.line or "").rjust(self._gutter - 2), theme.LINE)]
        for kind, offsets in itertools.groupby(range(row.start, row.end), self._kinds.__getitem__):
            code = "".join(self._code[offset] for offset in offsets)
            runs.append((column, _one_to_a_cell(code), theme.SYNTAX[kind]))
            column += len(code)
        for column, code, color in runs:
            run = text.render(code, "mono", self._pixels, color)
            image.blit(run, (column * self._cell, (self._row_pixels - run.height) // 2))
        image.set_alpha(255, pygame.RLEACCEL)  # most of a row is clear, which this skips
        return image

    def _draw_lit(
        self, canvas: Canvas, origin: tuple[int, int], rows: range, lit: dict[Location, tuple[float, str]]
    ) -> None:
        pieces = ((piece, light) for location, light in lit.items() for piece in self.layout.pieces(*location, rows))
        for (index, column, start, end), (brightness, track) in itertools.islice(pieces, _MOST_LIT):
            color = self._track_colors.setdefault(track, _TRACK_COLORS[len(self._track_colors) % len(_TRACK_COLORS)])
            token = _lit_token(self._code[start:end], self._pixels, color)
            x = origin[0] + (self._gutter + column + (end - start) / 2) * self._cell
            center = x / canvas.scale, (origin[1] + (index + 0.5) * self._row_pixels) / canvas.scale
            reach = token.width / canvas.scale / 2 + 18, 20
            canvas.glow(center, reach, color, int(brightness**2 * 4) / 5)  # only while it is fresh
            canvas.blit(token, center, "center", min(1, brightness * 1.3))
