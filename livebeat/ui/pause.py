"""The card that lies over a paused level."""

from collections.abc import Sequence

from pygame import FRect

from livebeat.storage.settings import SCROLL_SPEEDS
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.menu import Button, Menu, Slider

_ROW_HEIGHT = 50
_MOST_NOTICE_LINES = 5


def _setting(app: App, label: str, name: str, limits: tuple[float, float], step: float, form: str) -> Slider:
    def change(value: float) -> None:
        setattr(app.settings, name, value)
        app.apply_settings()

    return Slider(label, *limits, step, lambda: getattr(app.settings, name), change, form.format)


class PauseCard:
    def __init__(self, app: App, buttons: Sequence[Button], scrolls: bool) -> None:
        """The last button is the one that leaves, and stays last."""
        sliders = [_setting(app, "Volume", "volume", (0, 1), 0.05, "{:.0%}")]
        if scrolls:
            sliders.insert(0, _setting(app, "Scroll speed", "scroll_speed", SCROLL_SPEEDS, 0.1, "{:.1f}×"))
        self.menu = Menu([*buttons[:-1], *sliders, buttons[-1]], _ROW_HEIGHT, app.tick)

    def draw(self, canvas: Canvas, now: float, remark: str) -> None:
        rows = len(self.menu.items) * _ROW_HEIGHT
        card = FRect(0, 0, 500, rows + 136).move_to(center=canvas.rect.center)
        canvas.shade(0.4)
        canvas.halo(card, theme.VIOLET, 0.25, 50, 18)
        canvas.panel(card, radius=18, opacity=1)
        canvas.text("Paused", (card.left + 44, card.top + 26), 36, theme.TEXT, "black")
        canvas.text(remark, (card.left + 44, card.top + 76), 15, theme.MUTED, max_width=card.width - 88)
        self.menu.draw(canvas, (card.left + 24, card.top + 116, card.width - 48, rows), now)


def draw_notices(canvas: Canvas, notices: Sequence[str]) -> None:
    """Under the card, where there is time to read them."""
    if not notices:
        return
    words = "  ".join(notices)
    lines = canvas.wrap(words, 1120, 13, max_lines=_MOST_NOTICE_LINES)
    size = 40 + max(canvas.text_width(line, 13) for line in lines), 20 + 19 * len(lines)
    strip = FRect((0, 0), size).move_to(midbottom=(canvas.width / 2, canvas.height - 14))
    canvas.panel(strip, radius=12, opacity=1)
    canvas.paragraph(words, (strip.centerx, strip.top + 11), 1120, 13, anchor="midtop", max_lines=_MOST_NOTICE_LINES)
