"""Numbers as the menus write and colour them."""

import math

from livebeat.ui import theme

GRADE_COLORS = {
    "SS": theme.GOLD,
    "S": theme.GOLD,
    "A": theme.GOOD,
    "B": theme.ACCENT,
    "C": theme.VIOLET,
    "D": theme.PINK,
    "F": theme.BAD,
}


def percent(share: float) -> str:
    """Rounded down, so that it never shows a grade's threshold that was not reached."""
    return f"{math.floor(share * 10_000 + 1e-6) / 100:.2f}%"


def signed_ms(ms: float) -> str:
    return f"{round(ms):+} ms".replace("-", "−") if round(ms) else "0 ms"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
