"""Text as cached surfaces. Sizes here are in pixels."""

import bisect
import re
import string
import unicodedata
from functools import cache, lru_cache

import fontpkg
import pygame
import pygame.freetype

from livebeat.ui import theme
from livebeat.ui.theme import WHITE, Color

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


def _rasterize(text: str, font: str, pixels: int) -> pygame.Surface:
    """In white."""
    factor = _OVERSAMPLE if pixels < _OVERSAMPLE_BELOW_PIXELS and not _is_mono(font) else 1
    letters, _ = face(font).render(text, WHITE, size=pixels * factor)
    drawn = _clear(letters.size)
    drawn.blit(letters, special_flags=pygame.BLEND_RGBA_MAX)  # FreeType's own byte order is ten times slower to blit
    if factor == 1 or not drawn.width:
        return drawn
    return pygame.transform.smoothscale(drawn, (-(-drawn.width // factor), -(-drawn.height // factor)))


def _clear(size: tuple[int, int]) -> pygame.Surface:
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill((*WHITE, 0))  # or scaling would darken the edges of letters
    return surface


def _is_mono(font: str) -> bool:
    return font.startswith("mono")


@lru_cache(maxsize=64)
def _glyphs(font: str, pixels: int) -> dict[str, pygame.Surface]:
    """Going back to a font costs FreeType milliseconds, so text that changes in play is put together from these."""
    characters = string.printable.strip() if _is_mono(font) else string.digits
    return {character: _rasterize(character, font, pixels) for character in characters}


@lru_cache(maxsize=64)
def cell_width(font: str, pixels: int) -> int:
    """The step from one character of code, or one digit, to the next."""
    return max(1, round(face(font).get_metrics("0", size=pixels)[0][4]))


def _in_cells(text: str, font: str, pixels: int) -> bool:
    return _is_mono(font) or (pixels >= _OVERSAMPLE_BELOW_PIXELS and text.isascii() and text.isdigit())


def _assemble(text: str, font: str, pixels: int) -> pygame.Surface:
    glyphs, cell = _glyphs(font, pixels), cell_width(font, pixels)
    line = _clear((len(text) * cell, glyphs["0"].height))
    for index, character in enumerate(text):
        if character != " ":
            glyph = glyphs.get(character) or _rasterize(character, font, pixels)
            line.blit(glyph, (index * cell + (cell - glyph.width) // 2, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return line


@lru_cache(maxsize=4096)
def width(text: str, font: str, pixels: int) -> int:
    text = _clean(text, font)
    if _in_cells(text, font, pixels):
        return len(text) * cell_width(font, pixels)
    factor = _OVERSAMPLE if pixels < _OVERSAMPLE_BELOW_PIXELS else 1
    return -(-face(font).get_rect(text, size=pixels * factor).width // factor)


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
    text = _clean(text, font)
    line = (_assemble if _in_cells(text, font, pixels) else _rasterize)(text, font, pixels)
    line.fill(color, special_flags=pygame.BLEND_RGB_MULT)
    return line


@lru_cache(maxsize=64)
def render_outlined(text: str, font: str, pixels: int, color: Color) -> pygame.Surface:
    """With a dark edge, so that it can be read over anything."""
    edge, dark = max(1, pixels // 14), render(text, font, pixels, theme.INK)
    outlined = pygame.Surface(dark.get_rect().inflate(2 * edge, 2 * edge).size, pygame.SRCALPHA)
    outlined.fblits([(dark, (x * edge, y * edge)) for x in range(3) for y in range(3)])
    outlined.blit(render(text, font, pixels, color), (edge, edge))
    return outlined
