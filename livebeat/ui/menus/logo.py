"""The game's name, written as a pattern that is playing."""

from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.motion import pulse

_WORDS = (("live", theme.ACCENT), ("beat", theme.PINK))


def draw_logo(canvas: Canvas, midleft: tuple[float, float], size: float, beat: float, still: bool) -> None:
    """Its two words light up in turn, as a song's tokens do."""
    x, y = midleft
    x = canvas.text('s("', (x, y), size * 0.5, theme.FAINT, "mono", "midleft").right + size * 0.04
    for index, (word, color) in enumerate(_WORDS):
        box = canvas.rect.move_to(
            size=(canvas.text_width(word, size, "black") + size * 0.2, size * 1.12), midleft=(x, y)
        )
        if not still and int(beat % 2) == index:
            light = round(0.35 + 0.65 * pulse(beat), 1)
            canvas.halo(box, color, 0.5 * light, size * 0.4, size * 0.16)
            canvas.panel(box, theme.INK, theme.mix(theme.INK, color, light), size * 0.16, 0.8, 2)
        canvas.text(word, box.center, size, color, "black", "center")
        x = box.right
    canvas.text('")', (x + size * 0.04, y), size * 0.5, theme.FAINT, "mono", "midleft")
