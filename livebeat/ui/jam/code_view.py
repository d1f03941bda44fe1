"""The editor's text on the screen, with all that is marked in it, and the mouse on it."""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

import pygame
from pygame import FRect
from pygame.typing import Point

from livebeat.ui import text, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.code_drawing import MOST_LIT, draw_lit_token, render_row
from livebeat.ui.input import Event, Kind
from livebeat.ui.jam.remarks import Remark
from livebeat.ui.jam.session import Session
from livebeat.ui.jam.sheet import GAP_COLUMNS
from livebeat.ui.motion import Glide, clamp, fade
from livebeat.ui.theme import Color

GROUND = theme.mix(theme.INK, theme.PANEL, 0.45)
_SIZE, _SIZES = 17, (11, 34)
_LINE_SPACING = 1.55
_WHEEL_ROWS = 3
_DOUBLE_CLICK_SECONDS = 0.4
_BLINK_SECONDS, _GLOW_SECONDS = 1.1, 0.45
_DRAG_ROWS_A_SECOND = 25
_LEAST_MESSAGE_WIDTH = 120
_CURSOR_ROW = theme.mix(GROUND, theme.RAISED, 0.4)
_SELECTED = theme.mix(GROUND, theme.VIOLET, 0.45)

Light = tuple[tuple[int, int], float, Color]  # a token's span, brightness and colour
_Placed = tuple[pygame.Surface, tuple[int, int]]


@lru_cache(maxsize=96)
def _row_image(code: str, kinds: tuple[str, ...], pixels: int, height: int) -> pygame.Surface:
    return render_row(code, [theme.SYNTAX[kind] for kind in kinds], pixels, height)


class CodeView:
    """Sizes are in layout units. The mouse acts on what the last frame showed."""

    def __init__(self, session: Session) -> None:
        self.size: float = _SIZE
        self.top_row = 0.0
        self.rails: dict[int, FRect] = {}  # of the sliders in view
        self._session, self._editor = session, session.editor
        self._area = FRect()
        self._origin = 0.0, 0.0  # of the first column of the first row
        self._cell = self._row_height = 1.0
        self._rows = range(0)
        self._scroll = Glide(0.045)
        self._followed: object = None
        self._moved_at = self._drawn_at = 0.0
        self._images: tuple[object, list[_Placed]] = None, []
        self._sliding: tuple[int, FRect] | None = None
        self._grabbed: tuple[int, int] | None = None  # what the click that began a drag selected
        self._on_scroll_bar = False
        self._pointer = 0.0, 0.0
        self._has_moved = False  # the pointer, since it was last followed
        self._clicks, self._last_click = 0, (-math.inf, 0)

    def rest_seconds(self, now: float) -> float:
        """Since the text or the cursor last moved."""
        return now - self._moved_at

    def cell_at(self, offset: int) -> FRect:
        return self._cells(*self._editor.sheet.place(offset), 1)

    def handle(self, event: Event, shift: bool, command: bool) -> None:
        self._pointer = event.pos
        if event.kind is Kind.WHEEL and command:
            self.size = clamp(self.size + event.wheel, *_SIZES)
        elif event.kind is Kind.WHEEL:
            self.top_row -= event.wheel * _WHEEL_ROWS
        elif event.kind is Kind.POINT:
            self._has_moved = True
        elif event.down:
            self._click(event, shift)
        else:
            self.let_go()

    def follow_pointer(self) -> None:
        """Once a frame, as a mouse may report a thousand moves a second and each step of a slider is an edit."""
        if self._has_moved:
            self._has_moved = False
            self._drag()

    def let_go(self) -> None:
        self.follow_pointer()
        self._sliding, self._grabbed, self._on_scroll_bar = None, None, False
        self._editor.end_step()

    def _click(self, event: Event, shift: bool) -> None:
        editor, offset = self._editor, self._offset_at(event.pos)
        if not self._area.inflate(20, 8).collidepoint(event.pos):
            return
        self._sliding = next((each for each in self.rails.items() if self._grip(each[1]).collidepoint(event.pos)), None)
        self._on_scroll_bar = event.pos[0] > self._area.right - 6 and len(editor.sheet.rows) > editor.page_rows
        if not (self._sliding or self._on_scroll_bar):
            then, there = self._last_click
            again = event.time - then < _DOUBLE_CLICK_SECONDS and there == offset
            self._clicks, self._last_click = self._clicks % 3 + 1 if again else 1, (event.time, offset)
            self._grabbed = (editor.anchor, editor.anchor) if shift else self._unit_at(offset)
        self._drag()

    def _drag(self) -> None:
        editor, (x, y) = self._editor, self._pointer
        if self._sliding:
            index, rail = self._sliding
            self._session.slide(index, clamp((x - rail.left) / rail.width))
            self.stay()
        elif self._on_scroll_bar:
            self.top_row = (y - self._area.top) / self._area.height * len(editor.sheet.rows) - editor.page_rows / 2
        elif self._grabbed:
            start, end = self._unit_at(self._offset_at((x, clamp(y, self._area.top, self._area.bottom))))
            editor.select(*((self._grabbed[1], start) if start < self._grabbed[0] else (self._grabbed[0], end)))
            self.stay()
            self._moved_at = self._drawn_at

    def _unit_at(self, offset: int) -> tuple[int, int]:
        """One click takes a place, two a word, three a line."""
        return ((offset, offset), self._editor.word_at(offset), self._editor.line_at(offset))[self._clicks - 1]

    def _offset_at(self, point: Point) -> int:
        row, column = (point[1] - self._origin[1]) / self._row_height, (point[0] - self._origin[0]) / self._cell
        return self._editor.sheet.offset_at(max(math.floor(row), 0), round(column))

    def _grip(self, rail: FRect) -> FRect:
        return rail.inflate(self._cell * 2, self._row_height - rail.height)

    def _cells(self, row: int, column: float, count: float) -> FRect:
        x, y = self._origin
        return FRect(x + column * self._cell, y + row * self._row_height, count * self._cell, self._row_height)

    def _boxes(self, start: int, end: int) -> Iterator[tuple[FRect, str]]:
        for row, column, code in self._editor.sheet.pieces(start, end, self._rows):
            yield self._cells(row, column, len(code)), code

    def _place_of_work(self) -> object:
        return self._editor.text, self._editor.cursor, self._area.size, self._editor.columns

    def stay(self) -> None:
        """Keeps the view from going to the cursor, after a change that was not typed."""
        self._followed = self._place_of_work()

    def draw(
        self, canvas: Canvas, area: FRect, now: float, lights: Iterable[Light], remarks: list[Remark], still: bool
    ) -> None:
        pixels = self._lay_out(canvas, area, now, still)
        editor = self._editor
        with canvas.clipped(area.inflate(20, 0)):
            cursor = self.cell_at(editor.cursor)
            canvas.fill((area.left - 9, cursor.top, area.width + 18, cursor.height), _CURSOR_ROW)
            self._draw_glow(canvas, now)
            self._draw_selection(canvas)
            for offset in editor.brackets:
                canvas.panel(self.cell_at(offset).inflate(1, -4), theme.RAISED, theme.FAINT, 3, 1)
            self._draw_rows(canvas, pixels)
            first, last = editor.sheet.span(self._rows)
            boxes = ((box, each) for each in lights if first <= each[0][0] < last for box in self._boxes(*each[0]))
            for (box, code), (_, brightness, color) in itertools.islice(boxes, MOST_LIT):
                draw_lit_token(canvas, code, canvas.area(box), pixels, color, brightness)
            self._draw_sliders(canvas)
            self._draw_remarks(canvas, remarks)
        self._draw_scroll_bar(canvas)

    def draw_cursor(self, canvas: Canvas, now: float, still: bool) -> None:
        if still or self.rest_seconds(now) % _BLINK_SECONDS < 0.7:
            with canvas.clipped(self._area):
                cell = self.cell_at(self._editor.cursor)
                canvas.fill((cell.left - 1, cell.top + 2, 2, cell.height - 4), theme.TEXT)

    def _lay_out(self, canvas: Canvas, area: FRect, now: float, still: bool) -> int:
        editor, pixels = self._editor, canvas.pixels(self.size)
        self._cell = text.cell_width("mono", pixels) / canvas.scale
        self._row_height = round(pixels * _LINE_SPACING) / canvas.scale
        gutter = max(len(str(editor.text.count("\n") + 1)), 2) + 1.5
        editor.columns = max(16, int(area.width / self._cell - gutter - 1))
        editor.page_rows = max(1, int(area.height / self._row_height))
        self._area, seconds, self._drawn_at = area, now - self._drawn_at, now
        if self._grabbed and not area.top < self._pointer[1] < area.bottom:
            self.top_row += math.copysign(_DRAG_ROWS_A_SECOND * seconds, self._pointer[1] - area.centery)
            self._drag()
        if self._followed != (place := self._place_of_work()):
            self._followed, self._moved_at = place, now
            row, margin = editor.sheet.place(editor.cursor)[0], min(1, editor.page_rows // 3)
            self.top_row = clamp(self.top_row, row + 1 + margin - editor.page_rows, row - margin)
        count = len(editor.sheet.rows)
        self.top_row = clamp(self.top_row, 0, max(count + 1 - editor.page_rows, 0))
        top = self._scroll.toward(self.top_row, now)
        if still or abs(top - self.top_row) > editor.page_rows + 1:  # a long glide would set every row on the way
            self._scroll, top = Glide(0.045), self.top_row
        left, first = canvas.point((area.left + gutter * self._cell, area.top - top * self._row_height))
        self._origin = left / canvas.scale, first / canvas.scale
        self._rows = range(min(int(top), count - 1), min(count, int(top) + editor.page_rows + 2))
        return pixels

    def _draw_glow(self, canvas: Canvas, now: float) -> None:
        if strength := fade(max(now - self._session.evaluated_at, 0), _GLOW_SECONDS):
            for box, _ in self._boxes(0, len(self._editor.text)):
                canvas.fill(box.inflate(8, 0), theme.mix(GROUND, theme.ACCENT, 0.3 * strength))

    def _draw_selection(self, canvas: Canvas) -> None:
        (start, end), sheet = self._editor.selection, self._editor.sheet
        if start < end:
            (first, left), (last, right) = sheet.place(start), sheet.place(end)
            for index in range(max(first, self._rows.start), min(last + 1, self._rows.stop)):
                row = sheet.rows[index]
                begin = left if index == first else row.indent
                if count := (right if index == last else row.indent + row.end - row.start + 0.5) - begin:
                    canvas.fill(self._cells(index, begin, count), _SELECTED)

    def _draw_rows(self, canvas: Canvas, pixels: int) -> None:
        editor, sheet = self._editor, self._editor.sheet
        cursor_line = editor.text.count("\n", 0, editor.cursor) + 1
        if self._images[0] != (shown := (sheet, self._rows, self._origin, pixels, cursor_line)):
            self._images = shown, list(self._placed_images(canvas, pixels, cursor_line))
        canvas.surface.fblits(self._images[1])

    def _placed_images(self, canvas: Canvas, pixels: int, cursor_line: int) -> Iterator[_Placed]:
        sheet, (left, top) = self._editor.sheet, canvas.point(self._origin)
        kinds = self._editor.kinds.until(sheet.text, sheet.span(self._rows)[1])
        cell, height = text.cell_width("mono", pixels), round(pixels * _LINE_SPACING)
        for index in self._rows:
            row, y = sheet.rows[index], top + index * height
            yield _row_image(*sheet.characters(index, kinds), pixels, height), (left + row.indent * cell, y)
            if row.line:
                number = text.render(
                    str(row.line), "mono", pixels, theme.MUTED if row.line == cursor_line else theme.LINE
                )
                yield number, (left - cell * 3 // 2 - number.width, y + (height - number.height) // 2)

    def _draw_sliders(self, canvas: Canvas) -> None:
        self.rails = {}
        first, last = self._editor.sheet.span(self._rows)
        for index, slider in self._session.sliders.items():
            if first <= slider.span[0] <= last:
                row, column = self._editor.sheet.place(slider.span[0])
                gap = self._cells(row, max(column - GAP_COLUMNS, 0) + 1, GAP_COLUMNS - 2.2)
                rail = self.rails[index] = gap.inflate(0, 4 - gap.height)
                filled = rail.width * clamp((slider.value - slider.low) / (slider.high - slider.low or 1))
                knob = rail.left + filled, rail.centery
                canvas.pill(rail, theme.LINE)
                canvas.fill(rail.move_to(width=filled), theme.GOLD)
                in_hand = self._sliding[0] == index if self._sliding else self._grip(rail).collidepoint(self._pointer)
                canvas.glow(knob, 20, theme.GOLD, 0.7 if in_hand else 0.25)
                canvas.circle(knob, self.size * 0.4, theme.TEXT if in_hand else theme.GOLD)

    def _draw_remarks(self, canvas: Canvas, remarks: list[Remark]) -> None:
        sheet, told = self._editor.sheet, set()
        for remark in remarks:
            if not remark.span or (index := sheet.place(remark.span[0])[0]) not in self._rows:
                continue
            for box in [box for box, _ in self._boxes(*remark.span)] or [self.cell_at(remark.span[0])]:
                steps = range(round(box.width / 3) + 1)
                wave = [canvas.point((box.left + 3 * step, box.bottom - 1.5 - 2.5 * (step % 2))) for step in steps]
                pygame.draw.lines(canvas.surface, remark.color, False, wave, canvas.pixels(1.5))
            row = sheet.rows[index]
            after = self._cells(index, row.indent + row.end - row.start + 2, 0)
            canvas.pill((self._area.left - 6, after.top + 4, 3, after.height - 8), remark.color)
            if index not in told and (room := self._area.right - after.left - 8) > _LEAST_MESSAGE_WIDTH:
                told.add(index)
                canvas.text(remark.message, after.midleft, 13, remark.color, anchor="midleft", max_width=room)

    def _draw_scroll_bar(self, canvas: Canvas) -> None:
        area, shown, count = self._area, self._editor.page_rows, len(self._editor.sheet.rows) + 1
        if count > shown + 1:
            length = max(24, area.height * shown / count)
            y = area.top + (area.height - length) * self.top_row / (count - shown)
            canvas.pill((area.right + 3, y, 4, length), theme.FAINT if self._on_scroll_bar else theme.LINE)
