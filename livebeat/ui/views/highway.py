"""The road that the lanes run on: its perspective, and the parts of it that are painted once."""

from enum import Enum, auto
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect

from livebeat.ui import sprites, text, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.motion import ease_out, fade
from livebeat.ui.sprites import Field
from livebeat.ui.theme import Color

NOTE_HEIGHT = 25
_FAR_SCALE = 0.46
_LINE_FROM_EDGE = 128
_FAR_FROM_EDGE = 14
_WIDEST_LANE = 190  # of a single one; each of four has 104
_RAIL_REACH = 44
_STRIP_PIXELS = 24  # arrays for the whole road would take longer to find memory for than to work out
_BEAM_LENGTH, _BEAM_STEPS = 330, 5
_NOTE_GLOW = 18
_FLASH_FRAMES = 16
_TAIL_REACH = 0.42
_TUBE = (1, 0.8, 0.48, 0.5, 1, 1, 0.2, 0)


class TailLook(Enum):
    OPEN = auto()
    HELD = auto()
    LOST = auto()


class Highway:
    """`depth` runs from 0 at the line to 1 at the far end; `across` counts lanes from the left edge."""

    def __init__(self, canvas: Canvas, area: FRect, lanes: int, upwards: bool) -> None:
        self.area = area
        self.lanes = lanes
        self.lane_width = min(round(_WIDEST_LANE / lanes**0.435), (area.width - 70) / lanes)
        self.width = self.lane_width * lanes
        self.toward = -1 if upwards else 1  # the way that notes move along y
        near_edge, far_edge = (area.top, area.bottom) if upwards else (area.bottom, area.top)
        self.line_y = near_edge - self.toward * _LINE_FROM_EDGE
        self._reach = (self.line_y - far_edge - self.toward * _FAR_FROM_EDGE) / (1 - _FAR_SCALE)  # from the horizon
        self.nearest_depth = (1 / self.scale_at_y(near_edge + self.toward * 20) - 1) / (1 / _FAR_SCALE - 1)
        self._beams = [self._beam(canvas, lane) for lane in range(lanes)]
        self._tails = [self._tail(canvas, lane) for lane in range(lanes)]

    def scale(self, depth: float) -> float:
        return 1 / (1 + depth * (1 / _FAR_SCALE - 1))

    def scale_at_y(self, y: float) -> float:
        return 1 + (y - self.line_y) / self._reach

    def point(self, across: float, depth: float = 0) -> tuple[float, float]:
        scale = self.scale(depth)
        x = self.area.centerx + (across - self.lanes / 2) * self.lane_width * scale
        return x, self.line_y + (scale - 1) * self._reach

    def _fields(self, canvas: Canvas, pixels: pygame.Rect) -> tuple[Field, Field, Field]:
        """For each pixel: how many lanes it is from the left edge; its row's scale; its units past the line."""
        x = (np.arange(pixels.left, pixels.right, dtype=np.float32)[:, None] + 0.5) / canvas.scale - self.area.centerx
        y = (np.arange(pixels.top, pixels.bottom, dtype=np.float32)[None, :] + 0.5) / canvas.scale - self.line_y
        scale = 1 + y / self._reach
        return x / (scale * self.lane_width) + self.lanes / 2, scale, y * self.toward

    def paint(self, canvas: Canvas) -> None:
        widest = self.width * self.scale(self.nearest_depth) + 2 * _RAIL_REACH
        pixels = canvas.area(self.area.move_to(width=widest, centerx=self.area.centerx))
        for left in range(pixels.left, pixels.right, _STRIP_PIXELS):
            self._paint_strip(canvas, pixels.move_to(left=left, width=_STRIP_PIXELS).clip(pixels))

    def _paint_strip(self, canvas: Canvas, pixels: pygame.Rect) -> None:
        across, scale, past = self._fields(canvas, pixels)
        lane_pixels = scale * self.lane_width * canvas.scale
        outside = (np.abs(across - self.lanes / 2) - self.lanes / 2) * lane_pixels
        near = np.clip((scale - _FAR_SCALE + 0.02) / 0.2, 0, 1)
        inside = sprites.coverage(outside)
        canvas.surface.blit(sprites.tinted(theme.INK, inside * (0.25 + 0.65 * near)), pixels)
        dividers = np.clip(canvas.scale * 0.5 + 0.5 - np.abs(across - np.round(across)) * lane_pixels, 0, 1)
        floor = inside * (0.2 * dividers * near + 0.14 * np.exp(-np.abs(past) / 90))
        from_rail = np.abs(outside) / (scale * canvas.scale)
        rails = np.clip(1 - from_rail / _RAIL_REACH * (1 + 2 * inside), 0, 1) ** 4 * 0.55
        rails += np.clip(1.3 * scale * canvas.scale + 0.5 - np.abs(outside), 0, 1) * 1.1
        light = sprites.light(theme.VIOLET, floor + rails * (0.1 + 0.9 * near * scale))
        canvas.surface.blit(light, pixels, special_flags=pygame.BLEND_RGB_ADD)

    def draw_beam(self, canvas: Canvas, lane: int, strength: float) -> None:
        """The light that a pressed key throws up its lane."""
        if step := round(strength * _BEAM_STEPS):
            lights, place = self._beams[lane]
            canvas.surface.blit(lights[step - 1], place, special_flags=pygame.BLEND_RGB_ADD)

    def draw_tail(self, canvas: Canvas, lane: int, near: float, far: float, look: TailLook) -> None:
        """The body of a hold between two depths, cut from one that runs the whole length of the road."""
        lights, place = self._tails[lane]
        ys = self.point(0, near)[1], self.point(0, far)[1]
        part = canvas.area(self._bounds(lane + 0.5 - _TAIL_REACH, lane + 0.5 + _TAIL_REACH, *ys)).clip(place)
        canvas.surface.blit(lights[look], part, part.move(-place.left, -place.top), pygame.BLEND_RGB_ADD)

    def _bounds(self, left: float, right: float, *ys: float) -> FRect:
        """The rectangle around a stretch of the road."""
        sides = [(edge - self.lanes / 2) * self.lane_width for edge in (left, right)]
        xs = [self.area.centerx + side * self.scale_at_y(y) for side in sides for y in ys]
        return FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def _beam(self, canvas: Canvas, lane: int) -> tuple[list[pygame.Surface], pygame.Rect]:
        pixels = canvas.area(self._bounds(lane, lane + 1, self.line_y, self.line_y - self.toward * _BEAM_LENGTH))
        across, scale, past = self._fields(canvas, pixels)
        inside = sprites.coverage((np.abs(across - lane - 0.5) - 0.5) * scale * self.lane_width * canvas.scale)
        brightness = inside * np.clip(1 + past / _BEAM_LENGTH, 0, 1) ** 2.5 * 0.36
        full = sprites.light(theme.lane_color(lane, self.lanes), brightness)
        return [sprites.filtered(full, theme.WHITE, (step + 1) / _BEAM_STEPS) for step in range(_BEAM_STEPS)], pixels

    def _tail(self, canvas: Canvas, lane: int) -> tuple[dict[TailLook, pygame.Surface], pygame.Rect]:
        middle, color = lane + 0.5, theme.lane_color(lane, self.lanes)
        pixels = canvas.area(self._bounds(middle - _TAIL_REACH, middle + _TAIL_REACH, self.area.top, self.area.bottom))
        across, scale, _ = self._fields(canvas, pixels)
        # A tube of light, by its distance in lanes from the middle: a hot core, a dim body and bright edges.
        tube = np.interp(np.abs(across - middle), (0, 0.03, 0.09, 0.2, 0.245, 0.265, 0.285, _TAIL_REACH), _TUBE)
        white = sprites.light(theme.WHITE, tube * np.clip((scale - _FAR_SCALE) / 0.12, 0, 1))
        looks = {
            TailLook.OPEN: sprites.filtered(white, color, 0.72),
            TailLook.HELD: sprites.filtered(white, theme.mix(color, theme.TEXT, 0.2)),
            TailLook.LOST: sprites.filtered(white, theme.LINE),
        }
        return looks, pixels


@lru_cache(maxsize=16)
def _gem(width: int, height: int, reach: int, color: Color) -> pygame.Surface:
    distance = sprites.box_distance(width + 2 * reach, height + 2 * reach, height * 0.36, reach)
    body = sprites.coverage(distance)
    gem = sprites.tinted(color, np.maximum(body, 0.5 * np.clip(1 - distance / reach, 0, 1) ** 3))
    down = np.clip((np.arange(gem.height, dtype=np.float32)[None, :] - reach) / height, 0, 1)
    rim = body - sprites.coverage(distance + height / 16)
    gem.blit(sprites.tinted(theme.TEXT, np.maximum(body * 0.6 * (1 - down) ** 2, rim * 0.7)))
    return gem


@lru_cache(maxsize=1024)
def note_sprite(width: float, pixels_per_unit: float, color: Color, scale: float) -> pygame.Surface:
    """A note `width` units wide at the line, seen at this scale."""
    gem = _gem(*(max(1, round(units * pixels_per_unit)) for units in (width, NOTE_HEIGHT, _NOTE_GLOW)), color)
    return pygame.transform.smoothscale_by(gem, scale)


@lru_cache(maxsize=2048)
def label_sprite(label: str, pixels: int, scale: float) -> pygame.Surface:
    """Scaled from one rendering, as type set at each size would tremble on its way down."""
    return pygame.transform.smoothscale_by(text.render(label, "mono_bold", 2 * pixels, theme.INK), scale / 2)


@lru_cache(maxsize=8)
def flash_frames(width: int, pixels_per_unit: float, color: Color) -> list[pygame.Surface]:
    """A hit in a lane of this width in pixels: a glow with a white core, and a ring that spreads flat on the road."""
    radius = np.hypot(np.linspace(-1, 1, 320)[:, None], np.linspace(-1, 1, 128)[None, :])
    ring = sprites.light(color, np.clip(1 - np.maximum((radius - 0.93) / 0.07, (0.93 - radius) / 0.3), 0, 1) ** 3)
    glow_size = 2 * width, round(max(140 * pixels_per_unit, 0.8 * width))
    core_size = round(1.4 * width), round(28 * pixels_per_unit)
    frames = []
    for share in np.arange(_FLASH_FRAMES) / _FLASH_FRAMES:
        left = fade(share, 1)
        flash = sprites.glow(*glow_size, color, sprites.light_step(0.8 * left))
        core = sprites.passing_glow(*core_size, theme.TEXT, sprites.light_step(0.7 * left))
        spread = pygame.transform.smoothscale_by(ring, width * (0.9 + 1.1 * ease_out(share)) / ring.width)
        for light in core, sprites.filtered(spread, theme.WHITE, (1 - share) ** 1.5):
            flash.blit(light, light.get_rect(center=flash.get_rect().center), special_flags=pygame.BLEND_RGB_ADD)
        frames.append(flash)
    return frames
