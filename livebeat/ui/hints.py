"""Key caps, tags, and the row of hints at the foot of a screen."""

from collections.abc import Sequence

from pygame import FRect
from pygame.typing import Point

from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.theme import Color

_HINT_SIZE = 14
_HINT_GAP = 26


def _cap_width(canvas: Canvas, name: str, size: float) -> float:
    return max(size * 1.9, canvas.text_width(name, size, "bold") + size * 1.1)


def draw_key(
    canvas: Canvas, name: str, at: Point, size: float = 13, anchor: str = "center", lit: Color | None = None
) -> FRect:
    cap = FRect(0, 0, _cap_width(canvas, name, size), size * 1.9).move_to(**{anchor: at})
    if lit:
        canvas.halo(cap, lit, 0.5, size, size * 0.45)
    canvas.panel(cap, lit or theme.RAISED, lit or theme.LINE, size * 0.45, 1)
    canvas.text(name, cap.center, size, theme.INK if lit else theme.TEXT, "bold", "center")
    return cap


def draw_tag(canvas: Canvas, label: str, at: Point, color: Color, size: float = 12, anchor: str = "midleft") -> FRect:
    """A small coloured label, such as a difficulty."""
    tag = FRect(0, 0, canvas.text_width(label, size, "bold") + size * 1.6, size * 1.85).move_to(**{anchor: at})
    canvas.panel(tag, color, theme.mix(theme.INK, color, 0.55), tag.height / 2, 0.14)
    canvas.text(label, tag.center, size, color, "bold", "center")
    return tag


def draw_hints(canvas: Canvas, hints: Sequence[tuple[str, str]], center: Point | None = None) -> list[FRect]:
    """Draws (key, meaning) pairs in a row, by default at the foot of the screen. Returns where each is, for clicks."""
    x, y = (center[0], center[1]) if center else (canvas.width / 2, canvas.height - 30)
    widths = [_cap_width(canvas, key, 12) + 8 + canvas.text_width(meaning, _HINT_SIZE) for key, meaning in hints]
    x -= (sum(widths) + _HINT_GAP * (len(hints) - 1)) / 2
    places = []
    for (key, meaning), width in zip(hints, widths, strict=True):
        cap = draw_key(canvas, key, (x, y), 12, "midleft")
        canvas.text(meaning, (cap.right + 8, y), _HINT_SIZE, theme.MUTED, anchor="midleft")
        places.append(FRect(x, y - 16, width, 32))
        x += width + _HINT_GAP
    return places
