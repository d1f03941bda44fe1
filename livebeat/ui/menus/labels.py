"""Numbers and errors as the screens write and colour them."""

import math

from livebeat.language.errors import SongError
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


def message_of(error: BaseException) -> str:
    """Without the file and the place."""
    return error.message if isinstance(error, SongError) else str(error) or type(error).__name__


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
