"""The right side of song select: the song's title, its error, the shape of its chart, and its difficulties."""

import numpy as np
from pygame import FRect

from livebeat.chart.notes import Chart, Difficulty
from livebeat.language.errors import SongError
from livebeat.schedule.cue import RATE
from livebeat.stage.level import Level
from livebeat.storage.scores import Summary
from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.menus.cover import cover
from livebeat.ui.menus.labels import GRADE_COLORS, message_of, percent
from livebeat.wording import capitalised

_COLUMNS = 96
_LINES_AROUND = 3


def draw_title(canvas: Canvas, area: FRect, title: str, details: list[str]) -> None:
    left = canvas.blit(cover(title, canvas.pixels(70)), area.topleft).right + 18
    canvas.text(title, (left, area.top + 20), 34, theme.TEXT, "black", "midleft", area.right - left)
    line = "   ·   ".join(details)
    canvas.text(line, (left, area.top + 57), 16, theme.MUTED, anchor="midleft", max_width=area.right - left)


def draw_no_song(canvas: Canvas, area: FRect, title: str) -> None:
    canvas.text(title, (area.centerx, area.centery - 30), 32, theme.TEXT, "black", "center")
    advice = "Drop a song on this window, or paste its code or its strudel.cc link."
    canvas.text(advice, (area.centerx, area.centery + 16), 17, theme.MUTED, anchor="center")


def draw_summary(canvas: Canvas, area: FRect, options: list[str]) -> None:
    canvas.panel(area, radius=12, opacity=1)
    canvas.text("   ·   ".join(options), (area.left + 16, area.centery), 15, theme.TEXT, "bold", "midleft", 290)
    canvas.text("Modes, options, replays  ›", (area.right - 16, area.centery), 14, theme.MUTED, anchor="midright")


def draw_error(canvas: Canvas, card: FRect, error: BaseException) -> None:
    """The message, and the lines around the place with a mark under it."""
    left, width = card.left + 28, card.width - 56
    placed = error if isinstance(error, SongError) and error.source.text else None
    where = f"Line {placed.line}, column {placed.column}" if placed else "This song cannot be loaded"
    canvas.text(where, (left, card.top + 24), 15, theme.BAD, "bold")
    y = canvas.paragraph(capitalised(message_of(error)), (left, card.top + 50), width, 19, theme.TEXT, max_lines=3)
    if not placed:
        return
    columns = int((width - 50) / canvas.text_width("0" * 100, 14, "mono") * 100)
    skipped = max(0, placed.column - columns + 24)
    first = max(1, placed.line - _LINES_AROUND)
    lines = placed.source.text.split("\n")[first - 1 : placed.line + _LINES_AROUND]
    for number, line in enumerate(lines, first):
        row = FRect(left - 12, y + 18 + 24 * (number - first), width + 24, 24)
        if at_fault := number == placed.line:
            x = left + 50 + canvas.text_width("0" * (placed.column - 1 - skipped), 14, "mono")
            canvas.panel(row, theme.BAD, None, 6, 0.16)
            canvas.pill((x - 1, row.bottom - 3, 11, 3), theme.BAD)
        color = theme.TEXT if at_fault else theme.FAINT
        canvas.text(
            str(number), (left + 30, row.centery), 14, theme.BAD if at_fault else theme.LINE, "mono", "midright"
        )
        shown = f"…{line[skipped + 1 :]}" if at_fault and skipped else line
        canvas.text(shown[: 2 * columns], (left + 50, row.centery), 14, color, "mono", "midleft", width - 50)


def draw_density(canvas: Canvas, area: FRect, level: Level, chart: Chart, end_sample: int) -> None:
    """How many notes there are in each stretch of the song, or how many sounds in a mode that has no notes."""
    counts, _ = np.histogram(
        [each.sample for each in chart.notes or level.schedule.cues], _COLUMNS, (0, max(end_sample, 1))
    )
    # Averaged over about a second and a half, or a steady beat would look ragged.
    reach = min(max(1, round(1.5 * RATE * _COLUMNS / max(end_sample, 1))), _COLUMNS // 8)
    density = np.convolve(counts, np.hanning(2 * reach + 3), "same")
    pitch = area.width / _COLUMNS
    for column, share in enumerate((density / max(density.max(), 1)).tolist()):
        height = 2 + (area.height - 2) * share
        color = theme.mix(theme.LINE, theme.DIFFICULTIES[chart.difficulty], 0.75 * share**2)
        canvas.fill((area.left + column * pitch, area.bottom - height, pitch - 3, height), color)


def draw_difficulty(
    canvas: Canvas, card: FRect, difficulty: Difficulty, rating: float | None, best: Summary | None, chosen: bool
) -> None:
    color = theme.DIFFICULTIES[difficulty]
    if chosen:
        canvas.halo(card, color, 0.35, 16, 12)
    fill = theme.mix(theme.PANEL, color, 0.16 * chosen)
    canvas.panel(card, fill, color if chosen else theme.LINE, 12, 1, 2 if chosen else 1)
    canvas.text(difficulty.title(), (card.left + 16, card.top + 24), 18, color, "bold", "midleft")
    if rating is not None:
        ink = theme.TEXT if chosen else theme.MUTED
        canvas.text(f"★ {rating:.1f}", (card.right - 16, card.top + 24), 16, ink, "bold", "midright")
    y = card.bottom - 24
    if best:
        grade = canvas.text(best.grade, (card.left + 16, y), 24, GRADE_COLORS[best.grade], "black", "midleft")
        canvas.text(f"{best.points:,}", (grade.right + 10, y - 7), 14, theme.TEXT, "bold", "midleft")
        words, ink = (
            (f"{percent(best.accuracy)}  FC", theme.GOLD) if best.full_combo else (percent(best.accuracy), theme.MUTED)
        )
        canvas.text(words, (grade.right + 10, y + 9), 12, ink, anchor="midleft")
    elif rating is not None:
        canvas.text("No score yet", (card.left + 16, y), 13, theme.FAINT, anchor="midleft")
