"""A song's own code, in which each token lights up as it sounds."""

import itertools
import math
from collections import Counter
from collections.abc import Collection

import pygame
from pygame import FRect
from pygame.typing import RectLike

from livebeat.language.syntax import classify
from livebeat.schedule.cue import RATE, Cue
from livebeat.stage.playback import cues_between
from livebeat.ui import text, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.code_drawing import MOST_LIT, Location, Sounding, TrackColors, draw_lit_token, render_row
from livebeat.ui.code_layout import CodeLayout, wrap_rows
from livebeat.ui.motion import Glide

_SIZES = (20, 18, 16, 15, 14, 13, 12, 11)  # the largest at which the whole song fits is taken, else the smallest
_LEAST_PIXELS = 12
_LARGE_SIZE = 15
_LINE_SPACING = 1.5
_FOLLOW_SAMPLES = 2 * RATE  # how often the panel asks itself where the music is
_MOST_FOLLOWED_CUES = 200
_FEATURED_WEIGHT = 4
_WORTH_SCROLLING = 1.15  # times the sounding tokens now in view


class CodePanel:
    """Wraps and sizes the code to fit. What is still too long scrolls to where the most is sounding."""

    def __init__(self, code: str, cues: list[Cue], featured_tracks: Collection[str] = ()) -> None:
        """`cues` are in time order, and may be added to. Scrolling favours the featured tracks."""
        self._code = code
        self._kinds = classify(code)
        self._cues = cues
        self._featured = featured_tracks
        self._track_colors = TrackColors()
        self._sounding = Sounding()
        self._fitted_to: tuple[tuple[int, int], float] | None = None
        self._images: dict[int, pygame.Surface] = {}  # of the rows in view
        self._origin = (0, 0)  # of the first row, in pixels
        self._placed: dict[Location, list[tuple[str, pygame.Rect]]] = {}
        self._followed: int | None = None
        self._scroll = Glide(0.18)
        self.top_row = 0

    def lit(self, sample: float) -> dict[Location, tuple[float, str]]:
        """The tokens that sound at this sample, each with its brightness from 0 to 1 and its track."""
        return {place: (light, cue.track) for place, (light, cue) in self._sounding.at(self._cues, sample).items()}

    def draw(self, canvas: Canvas, rect: RectLike, sample: float, still: bool = False) -> None:
        """Draws only the code: put a panel under it. With `still` it jumps instead of scrolling."""
        self.place(canvas, rect, sample, still)
        self.draw_text(canvas)
        self.draw_lights(canvas, sample)

    def place(self, canvas: Canvas, rect: RectLike, sample: float, still: bool = False) -> bool:
        """Fits and scrolls. Returns whether the text has moved, for a caller that keeps it painted."""
        area, before = canvas.area(rect), (self._fitted_to, self._origin)
        if self._fitted_to != (area.size, canvas.scale):
            self._fit(canvas, area)
        self._follow(sample)
        top = self.top_row if still else self._scroll.toward(self.top_row, sample / RATE)
        self._rect, self._origin = FRect(rect), (area.left, area.top - round(top * self._row_pixels))
        self._top = (area.top - self._origin[1]) / self._row_pixels
        self._rows = range(int(self._top), min(len(self.layout.rows), math.ceil(self._top) + self.rows_in_view))
        if moved := before != (self._fitted_to, self._origin):
            self._placed = {}
        return moved

    def draw_text(self, canvas: Canvas) -> None:
        rect, (x, y) = self._rect, self._origin
        self._images = {index: self._images.get(index) or self._render_row(index) for index in self._rows}
        with canvas.clipped(rect):
            canvas.surface.fblits([(image, (x, y + row * self._row_pixels)) for row, image in self._images.items()])
        if (count := len(self.layout.rows)) > self.rows_in_view:
            length = max(20, rect.height * self.rows_in_view / count)
            thumb = rect.top + (rect.height - length) * self._top / (count - self.rows_in_view)
            canvas.pill((rect.right + 5, thumb, 3, length), theme.LINE)

    def draw_lights(self, canvas: Canvas, sample: float) -> None:
        with canvas.clipped(self._rect.inflate(24, 0)):
            lit = self.lit(sample).items()
            pieces = ((piece, light) for location, light in lit for piece in self._pieces(location))
            for (code, cells), (brightness, track) in itertools.islice(pieces, MOST_LIT):
                draw_lit_token(canvas, code, cells, self._pixels, self._track_colors[track], brightness)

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
        margin = str(row.line or "").rjust(self._gutter - 2).ljust(self._gutter + row.indent)
        colors = [theme.LINE] * len(margin) + [theme.SYNTAX[kind] for kind in self._kinds[row.start : row.end]]
        return render_row(margin + self._code[row.start : row.end], colors, self._pixels, self._row_pixels)

    def _pieces(self, location: Location) -> list[tuple[str, pygame.Rect]]:
        """The text and the pixels of each part of a token that is in view."""
        if location not in self._placed:
            left, top, cell, height = *self._origin, self._cell, self._row_pixels
            self._placed[location] = [
                (
                    self._code[start:end],
                    pygame.Rect(
                        left + (self._gutter + column) * cell, top + row * height, (end - start) * cell, height
                    ),
                )
                for row, column, start, end in self.layout.pieces(*location, self._rows)
            ]
        return self._placed[location]
