"""The colours and fonts of assets/theme.toml."""

import tomllib

from livebeat.folders import ASSETS

Color = tuple[int, int, int]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)  # no light, and full light

_THEME = tomllib.loads((ASSETS / "theme.toml").read_text(encoding="utf-8"))


def _colors(table: str) -> dict[str, Color]:
    return {name: (int(rgb[1:3], 16), int(rgb[3:5], 16), int(rgb[5:7], 16)) for name, rgb in _THEME[table].items()}


_COLORS = _colors("colors")
INK = _COLORS["ink"]
NIGHT = _COLORS["night"]
PANEL = _COLORS["panel"]
RAISED = _COLORS["raised"]
LINE = _COLORS["line"]
TEXT = _COLORS["text"]
MUTED = _COLORS["muted"]
FAINT = _COLORS["faint"]
ACCENT = _COLORS["accent"]
VIOLET = _COLORS["violet"]
PINK = _COLORS["pink"]
GOLD = _COLORS["gold"]
GOOD = _COLORS["good"]
BAD = _COLORS["bad"]

LANES = _colors("lanes")
JUDGEMENTS = _colors("judgements")
TIMING = _colors("timing")
DIFFICULTIES = _colors("difficulties")
SYNTAX = _colors("syntax")
FONTS: dict[str, tuple[str, int]] = {name: (font["family"], font["instance"]) for name, font in _THEME["fonts"].items()}


def mix(start: Color, end: Color, share: float) -> Color:
    """The colour `share` of the way from `start` to `end`."""
    (red, green, blue), (to_red, to_green, to_blue) = start, end
    share = 0 if share < 0 else 1 if share > 1 else share
    return (
        round(red + (to_red - red) * share),
        round(green + (to_green - green) * share),
        round(blue + (to_blue - blue) * share),
    )


def lane_color(lane: int, lanes: int) -> Color:
    """Neighbours differ, and the two hands mirror each other."""
    if 2 * lane + 1 == lanes:
        return LANES["middle"]
    return LANES["inner" if min(lane, lanes - 1 - lane) % 2 else "outer"]


def multiplier_color(multiplier: int) -> Color:
    """The screen warms up as the combo grows."""
    colors = (VIOLET, ACCENT, PINK, GOLD)
    return colors[min(multiplier, len(colors)) - 1]
