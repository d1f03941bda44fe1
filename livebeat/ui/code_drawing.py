"""Code on the screen, for a level's panel and the editor alike: rows in their colours, and tokens that sound."""

import itertools
from collections.abc import Sequence
from functools import lru_cache

import pygame

from livebeat.schedule.cue import RATE, Cue
from livebeat.stage.playback import cues_between
from livebeat.ui import sprites, text, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.motion import fade
from livebeat.ui.theme import Color

MOST_LIT = 100
_TRACK_COLORS = (theme.PINK, theme.ACCENT, theme.GOLD, theme.GOOD, theme.VIOLET, *theme.TIMING.values(), theme.MUTED)
_FLASH_SECONDS, _RELEASE_SECONDS, _SUSTAIN = 0.4, 0.2, 0.5
_LOOK_BACK_SAMPLES = 8 * RATE  # after a jump, for the notes that are still held

Location = tuple[int, int]


class TrackColors(dict[str, Color]):
    """Each track gets the next colour when it is first asked for."""

    def __missing__(self, track: str) -> Color:
        return self.setdefault(track, _TRACK_COLORS[len(self) % len(_TRACK_COLORS)])


class Sounding:
    """Follows the music from frame to frame, so that only the new cues are read."""

    def __init__(self) -> None:
        self._cues: dict[Location, Cue] = {}
        self._read_until = float("inf")

    def at(self, cues: list[Cue], sample: float) -> dict[Location, tuple[float, Cue]]:
        """The tokens that sound at this sample, each with its brightness from 0 to 1 and its latest cue."""
        if not 0 <= sample - self._read_until < _LOOK_BACK_SAMPLES:
            self._cues, self._read_until = {}, sample - _LOOK_BACK_SAMPLES
        for cue in cues_between(cues, self._read_until, sample):
            self._cues.update(dict.fromkeys(cue.locations, cue))
        self._read_until = sample
        lit = {}
        for location, cue in self._cues.items():
            held = _SUSTAIN * fade(max(0, sample - cue.end_sample) / RATE, _RELEASE_SECONDS)
            if brightness := max(held, fade((sample - cue.sample) / RATE, _FLASH_SECONDS)):
                lit[location] = brightness, cue
        self._cues = {location: self._cues[location] for location in lit}
        return lit


def render_row(code: str, colors: Sequence[Color], pixels: int, height: int) -> pygame.Surface:
    """`colors` has one for each character."""
    cell, column = text.cell_width("mono", pixels), 0
    image = pygame.Surface((len(code) * cell + 2, height), pygame.SRCALPHA)
    letters = text.render_once(code, "mono", pixels, theme.WHITE)
    image.blit(letters, (0, (height - letters.height) // 2), special_flags=pygame.BLEND_RGBA_MAX)
    for color, alike in itertools.groupby(colors):
        end = column + len(list(alike))
        image.fill(color, (column * cell, 0, (end - column) * cell, height), pygame.BLEND_RGB_MULT)
        column = end
    image.set_alpha(255, pygame.RLEACCEL)  # most of a row is clear, which this skips
    return image


@lru_cache(maxsize=512)
def _lit_token(code: str, pixels: int, color: Color) -> tuple[pygame.Surface, int]:
    """With the height of its letters."""
    letters = text.render(code, "mono_bold", pixels, theme.TEXT)
    size = letters.width + pixels // 3, round(pixels * 1.35)
    token = sprites.box(*size, pixels // 4, theme.mix(theme.INK, color, 0.5), 1, color, 1).copy()
    token.blit(letters, letters.get_rect(center=token.get_rect().center))
    return token, text.render("0", "mono", pixels, theme.TEXT).height


def draw_lit_token(canvas: Canvas, code: str, cells: pygame.Rect, pixels: int, color: Color, brightness: float) -> None:
    """`cells` are those of its characters in a row, in pixels."""
    token, height = _lit_token(code, pixels, color)
    middle = cells.top + (cells.height - height) // 2 + height // 2  # to the pixel, or lit letters would show double
    center = cells.centerx / canvas.scale, middle / canvas.scale
    if freshness := int(brightness**2 * 4):
        canvas.glow(center, (token.width / canvas.scale / 2 + 18, 20), color, freshness / 5)
    canvas.blit(token, center, "center", min(1, brightness * 1.3))
