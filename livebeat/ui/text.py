"""Text as cached surfaces. Sizes here are in pixels."""

import bisect
import re
import unicodedata
from functools import cache, lru_cache

import fontpkg
import pygame
import pygame.freetype

from livebeat.ui import theme
from livebeat.ui.theme import Color

MAX_LINE_CHARACTERS = 300
# Hinting spaces small proportional letters unevenly, so they are drawn larger and scaled down.
_OVERSAMPLE_BELOW_PIXELS = 30
_OVERSAMPLE = 3


@cache
def face(font: str) -> pygame.freetype.Font:
    family, instance = theme.FONTS[font]
    pygame.freetype.init(cache_size=1024)
    # FreeType takes a variable font's named instance in the upper half of the face index.
    loaded = pygame.freetype.Font(fontpkg.path(family), font_index=instance << 16)
    loaded.pad = True
    return loaded


@lru_cache(maxsize=4096)
def drawable(character: str, font: str) -> str:
    """The character itself, a space for a control character, or a dot for one that the font lacks."""
    if unicodedata.category(character)[0] in "CZ":
        return " "
    return character if character.isascii() or face(font).get_metrics(character, size=12)[0] else "·"


def _clean(text: str, font: str) -> str:
    text = unicodedata.normalize("NFC", text[:MAX_LINE_CHARACTERS])
    return text if text.isascii() and text.isprintable() else "".join(drawable(each, font) for each in text)


def _oversample(font: str, pixels: int) -> int:
    return _OVERSAMPLE if pixels < _OVERSAMPLE_BELOW_PIXELS and not font.startswith("mono") else 1


@lru_cache(maxsize=4096)
def width(text: str, font: str, pixels: int) -> int:
    factor = _oversample(font, pixels)
    return -(-face(font).get_rect(_clean(text, font), size=pixels * factor).width // factor)


def _fitting(text: str, font: str, pixels: int, max_width: int, suffix: str = "") -> int:
    """How many leading characters fit, with the suffix after them."""
    lengths = range(1, min(len(text), MAX_LINE_CHARACTERS - 1) + 1)
    return bisect.bisect_right(lengths, max_width, key=lambda length: width(text[:length] + suffix, font, pixels))


@lru_cache(maxsize=1024)
def shorten(text: str, font: str, pixels: int, max_width: int) -> str:
    if width(text, font, pixels) <= max_width:
        return text
    return text[: _fitting(text, font, pixels, max_width, "…")].rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, font: str, pixels: int, max_width: int, max_lines: int) -> tuple[str, ...]:
    """Breaks at spaces where it can. The last line ends in an ellipsis if there is more."""
    lines: list[str] = []
    for rest in text.split("\n", max_lines):
        while len(lines) <= max_lines and (length := max(1, _fitting(rest, font, pixels, max_width))) < len(rest):
            words = re.match(r".*\S(?= )", rest[: length + 1])
            lines.append(words[0] if words else rest[:length])
            rest = rest[len(lines[-1]) :].lstrip(" ")
        lines.append(rest)
    if len(lines) > max_lines:
        lines[max_lines - 1 :] = [shorten(lines[max_lines - 1] + "…", font, pixels, max_width)]
    return tuple(lines)


@lru_cache(maxsize=1024)
def render(text: str, font: str, pixels: int, color: Color) -> pygame.Surface:
    factor = _oversample(font, pixels)
    # Clear pixels take the text's colour, or scaling would darken its edges.
    drawn, _ = face(font).render(_clean(text, font), color, size=pixels * factor)
    if factor == 1 or not drawn.width:
        return drawn
    drawn.fill((*color, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(drawn, (-(-drawn.width // factor), -(-drawn.height // factor)))
