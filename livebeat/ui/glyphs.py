"""Single characters, each drawn once: going back to a font costs FreeType milliseconds. Sizes here are in pixels."""

import string
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import fontpkg
import pygame
import pygame.freetype
import pygame.sysfont

from livebeat.ui import theme
from livebeat.ui.theme import WHITE

# Tried in turn for what the theme's fonts lack: those of Linux, then Windows, then macOS.
_SYSTEM_FONTS = (
    *("Noto Sans CJK JP", "Droid Sans Fallback", "Noto Emoji", "Symbola", "DejaVu Sans"),
    *("Yu Gothic", "Microsoft YaHei", "Malgun Gothic", "Segoe UI Emoji", "Segoe UI Symbol"),
    *("Arial Unicode MS", "Hiragino Sans GB", "Apple SD Gothic Neo", "Apple Symbols"),
)
_MISSING = "·"


class Glyph(NamedTuple):
    image: pygame.Surface  # in white
    left: int  # from the pen
    top: int  # from the top of the line
    advance: float


def clear(size: tuple[int, int]) -> pygame.Surface:
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill((*WHITE, 0))  # or scaling would darken the edges of letters
    return surface


@cache
def _theme_face(font: str) -> pygame.freetype.Font:
    family, instance = theme.FONTS[font]
    pygame.freetype.init()
    # FreeType takes a variable font's named instance in the upper half of the face index.
    return pygame.freetype.Font(fontpkg.path(family), font_index=instance << 16)


@cache
def _system_faces() -> list[pygame.freetype.Font]:
    faces = [pygame.freetype.Font(path) for path in map(pygame.sysfont.match_font, _SYSTEM_FONTS) if path]
    return [face for face in faces if face.scalable]


@lru_cache(maxsize=4096)
def _drawn_as(character: str, font: str) -> tuple[str, pygame.freetype.Font]:
    """A control character is a space, and one that no font has is a dot."""
    own = _theme_face(font)
    if unicodedata.category(character)[0] in "CZ":
        return " ", own
    if character.isascii() or own.get_metrics(character, size=12)[0]:
        return character, own
    found = ((character, face) for face in _system_faces() if face.get_metrics(character, size=12)[0])
    return next(found, (_MISSING, own))


@lru_cache(maxsize=256)
def _ascent(font: str, pixels: int) -> int:
    return _theme_face(font).get_sized_ascender(pixels)


@lru_cache(maxsize=256)
def line_height(font: str, pixels: int) -> int:
    return _ascent(font, pixels) - _theme_face(font).get_sized_descender(pixels)


def glyph(character: str, font: str, pixels: int) -> Glyph:
    return _ascii(font, pixels).get(character) or _drawn(character, font, pixels)


@lru_cache(maxsize=128)
def _ascii(font: str, pixels: int) -> dict[str, Glyph]:
    """All at once, which costs as much as going back to the font twice."""
    return {each: _drawn(each, font, pixels) for each in string.printable}


@lru_cache(maxsize=8192)
def _drawn(character: str, font: str, pixels: int) -> Glyph:
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":  # joiners and emoji's selectors
        return Glyph(clear((0, 0)), 0, 0, 0)
    character, face = _drawn_as(character, font)
    letter, box = face.render(character, WHITE, size=pixels)
    image = clear(letter.size)
    image.blit(letter, special_flags=pygame.BLEND_RGBA_MAX)  # FreeType's own byte order is ten times slower to blit
    return Glyph(image, box.x, _ascent(font, pixels) - box.y, face.get_metrics(character, size=pixels)[0][4])


def glyph_in_cell(character: str, font: str, pixels: int, cell: int) -> Glyph:
    """Centred in a cell of this width, and narrowed if it is far wider."""
    image, left, top, advance = glyph(character, font, pixels)
    if image.width > 1.3 * cell:
        return Glyph(pygame.transform.smoothscale(image, (cell, image.height)), 0, top, cell)
    return Glyph(image, left + round((cell - advance) / 2), top, cell)
