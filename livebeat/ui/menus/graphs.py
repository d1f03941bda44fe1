"""The graphs of the results screen."""

from collections import Counter

from pygame import FRect

from livebeat.rules.judging import Windows
from livebeat.rules.result import Result
from livebeat.schedule.cue import RATE
from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.menus.page import draw_caption
from livebeat.wording import clock

_BARS_A_SIDE = 20
_MOST_DOTS = 3000


def error_histogram(errors_ms: list[float], reach_ms: float) -> Counter[int]:
    """Hits by bar. Bar 0 is dead on, and the outermost ones are at the edge of the window."""
    return Counter(max(-_BARS_A_SIDE, min(_BARS_A_SIDE, round(error / reach_ms * _BARS_A_SIDE))) for error in errors_ms)


def _frame(canvas: Canvas, card: FRect, caption: str) -> FRect:
    canvas.panel(card, opacity=1)
    draw_caption(canvas, caption, (card.left + 20, card.top + 24))
    return FRect(card.left + 20, card.top + 46, card.width - 40, card.height - 80)


def _foot(canvas: Canvas, plot: FRect, label: str, side: str, color: theme.Color = theme.FAINT) -> None:
    anchor = {"left": "topleft", "centerx": "midtop", "right": "topright"}[side]
    canvas.text(label, (getattr(plot, side), plot.bottom + 8), 12, color, anchor=anchor)


def draw_histogram(canvas: Canvas, card: FRect, result: Result, windows: Windows) -> None:
    plot = _frame(canvas, card, "Timing of your hits")
    bars = error_histogram(result.hit_errors_ms, windows.good_ms)
    pitch, tallest = plot.width / (2 * _BARS_A_SIDE + 1), max(bars.values(), default=1)
    canvas.fill((plot.centerx - 0.5, plot.top, 1, plot.height), theme.LINE)
    for bar in range(-_BARS_A_SIDE, _BARS_A_SIDE + 1):
        color = theme.JUDGEMENTS[windows.judgement(bar / _BARS_A_SIDE * windows.good_ms)]
        height = 3 + (plot.height - 3) * bars[bar] / tallest
        area = plot.centerx + (bar - 0.5) * pitch + 1, plot.bottom - height, pitch - 2, height
        canvas.panel(area, color, None, 2, 1 if bars[bar] else 0.25)
    _foot(canvas, plot, f"{windows.good_ms:g} ms early", "left", theme.TIMING["early"])
    _foot(canvas, plot, "on time", "centerx")
    _foot(canvas, plot, f"{windows.good_ms:g} ms late", "right", theme.TIMING["late"])


def draw_course(canvas: Canvas, card: FRect, result: Result, windows: Windows, begin: int, end: int) -> None:
    """Each note's error over the samples from `begin` to `end`, with late upwards."""
    plot = _frame(canvas, card, "Through the song")
    perfect = plot.move_to(height=plot.height * windows.perfect_ms / windows.good_ms).move_to(center=plot.center)
    canvas.fill(perfect, theme.mix(theme.PANEL, theme.JUDGEMENTS["perfect"], 0.07))
    canvas.fill((plot.left, plot.centery, plot.width, 1), theme.LINE)
    shown = result.errors[:: len(result.errors) // _MOST_DOTS + 1]
    for sample, error in sorted(shown, key=lambda note: note[1] is not None):  # hits over misses
        x = plot.left + plot.width * (sample - begin) / max(end - begin, 1)
        if error is None:
            canvas.fill((x, plot.top, 1, plot.height), theme.mix(theme.PANEL, theme.JUDGEMENTS["miss"], 0.3))
            canvas.fill((x - 1, plot.bottom - 5, 3, 5), theme.JUDGEMENTS["miss"])
        else:
            y = plot.centery - plot.height / 2 * error / windows.good_ms
            canvas.circle((x, y), 2.2, theme.JUDGEMENTS[windows.judgement(error)], opacity=0.9)
    canvas.text("late is up, misses are lines", (plot.right, card.top + 24), 12, theme.FAINT, anchor="midright")
    for side, sample in (("left", begin), ("centerx", (begin + end) // 2), ("right", end)):
        _foot(canvas, plot, clock(sample / RATE), side)
