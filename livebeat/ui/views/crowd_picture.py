"""Crowd in its own 32 by 32 pixels."""

import math
import tomllib
from functools import cache

import pygame
from pygame import Color, Surface

from livebeat.folders import ASSETS
from livebeat.rules.crowd.field import Ground, Row
from livebeat.rules.crowd.judge import CrowdRules, Fault
from livebeat.rules.crowd.moves import Move
from livebeat.ui.motion import clamp, ease_out, pulse
from livebeat.ui.views.view import Moment

SIZE = 32
_CELL_WIDTH, _CELL_HEIGHT = 6, 5
_PATH_LEFT, _CHICK_TOP = 13, 23
_STRIP_HEIGHT = 3
_GLIDE_BEATS = 0.4  # the ants arrive on the beat, and set off so long before it
_HOP_SECONDS, _LEAP_SECONDS, _CAMERA_SECONDS = 0.09, 0.22, 0.28
_OUCH_SECONDS, _STOMP_SECONDS = 0.45, 0.35
_REWOUND_SECONDS = 0.4  # behind the judge by more than this, the picture is a count-in after a pause
_FLOOD_BEATS = 7  # it comes into view so long before it arrives
_LEAPS = (Move.JUMP, Move.STOMP)
_ART = tomllib.loads((ASSETS / "crowd.toml").read_text(encoding="utf-8"))
_COLORS = {name: Color(rgb) for name, rgb in _ART["colors"].items()}
_RECOLORED = {Ground.CONTRARY_ANTS: str.maketrans("rR", "cC")}


@cache
def _sprite(name: str, facing: int = 1, ground: Ground = Ground.ANTS, tint: str = "") -> Surface:
    rows = [row.translate(_RECOLORED.get(ground, {}))[::facing] for row in _ART["sprites"][name]]
    sprite = Surface((len(rows[0]), len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                sprite.set_at((x, y), _COLORS[tint] if tint else _ART["palette"][letter])
    return sprite


class Picture:
    """One frame. With `still`, nothing pulses or shakes; with `warns`, the cells that ants will take are marked."""

    def __init__(self, surface: Surface, moment: Moment, rules: CrowdRules, still: bool, warns: bool) -> None:
        self._surface, self._moment, self._rules, self._still, self._warns = surface, moment, rules, still, warns
        self._beat, self._phase = math.floor(moment.beat), moment.beat % 1
        self._throb = 0.0 if still else pulse(moment.beat)
        self._march = rules.field.march(self._beat + 1)
        self._camera = self._row_after(_CAMERA_SECONDS, _CAMERA_SECONDS)

    def draw(self) -> None:
        first = math.floor(self._camera) - 1
        for number in range(first, first + 7):
            self._draw_row(number, self._rules.field.row(number))
        self._draw_stomp()
        self._draw_chick()
        self._draw_flood()
        self._draw_strip()

    def _age(self, sample: int) -> float:
        return max(self._moment.age(sample), 0)

    def _row_after(self, hop_seconds: float, leap_seconds: float) -> float:
        """The chick's row, less what is left of its latest strides if they take so long."""
        row = float(self._rules.chick.row)
        for sample, move, rows in self._rules.strides:
            if self._moment.age(sample) > -_REWOUND_SECONDS:
                row -= rows * (1 - ease_out(self._age(sample) / (leap_seconds if move in _LEAPS else hop_seconds)))
        return row

    def _top(self, row: float) -> int:
        return _CHICK_TOP + round(self._camera * _CELL_HEIGHT) - round(row * _CELL_HEIGHT)

    def _lit(self, name: str, toward: str, share: float) -> Color:
        return _COLORS[name].lerp(_COLORS[toward], share * self._throb)

    def _draw_row(self, number: int, row: Row) -> None:
        top = self._top(number)
        if row.ground is Ground.GRASS:
            self._draw_grass(number, top)
        elif row.ground is Ground.SAND:
            self._draw_flow(top, "sand", "ripple", 0, math.floor(self._phase * _CELL_HEIGHT))
        elif row.ground is Ground.BROOK:
            self._draw_flow(top, "brook", "foam", math.floor(self._moment.beat * 2), 0)
        else:
            soil = self._lit("soil" if number % 2 else "other_soil", "path", 0.35)
            self._surface.fill(soil, self._band(0, top, SIZE))
            self._surface.fill(self._lit("path", "light", 0.2), self._band(_PATH_LEFT, top, _CELL_WIDTH))
            if number not in self._rules.chick.cleared:
                self._draw_ants(row, top)

    def _band(self, left: int, top: int, width: int) -> pygame.Rect:
        return pygame.Rect(left, top, width, _CELL_HEIGHT).clip(self._surface.get_rect())

    def _draw_grass(self, number: int, top: int) -> None:
        self._surface.fill(self._lit("grass", "blade", 0.3), self._band(0, top, SIZE))
        for tuft in range(4):
            x, y = (number * 11 + tuft * 8) % SIZE, top + 1 + (number + tuft * 2) % 3
            self._surface.set_at((x, y + 1), _COLORS["blade"])
            self._surface.set_at((x + (0 if self._still else self._beat % 2), y), _COLORS["blade"])
        if number % 3 != 1:
            self._surface.blit(_sprite("flower"), ((2, 26, 7, 22, 28)[number % 5], top + 1))

    def _draw_flow(self, top: int, ground: str, streak: str, across: int, down: int) -> None:
        self._surface.fill(self._lit(ground, streak, 0.12), self._band(0, top, SIZE))
        for each in range(8):
            x, y = (each * 4 + across) % SIZE, top + (each * 3 % 4 + 1 + down) % _CELL_HEIGHT
            pygame.draw.line(self._surface, _COLORS[streak], (x, y), (x + 1, y))

    def _draw_ants(self, row: Row, top: int) -> None:
        if row.ground is Ground.GUARDS:
            guard = _sprite("guard_bob" if self._throb > 0.4 else "guard")
            self._surface.fblits([(guard, (x, top)) for x in range(-4, SIZE, _CELL_WIDTH)])
            return
        place, way = self._rules.field.place(self._beat), self._march * row.heading
        if self._warns and row.has_ant(place + self._march):
            self._surface.fill(_COLORS["warning"], self._band(_PATH_LEFT, top, _CELL_WIDTH))
            self._surface.blit(_sprite("alarm"), (_PATH_LEFT + 2, top + 1))
        glide = round(_CELL_WIDTH * clamp((self._phase - 1) / _GLIDE_BEATS + 1))
        ant = _sprite("ant_stride" if glide % 2 else "ant", way, row.ground)
        for column in range(-4, 5):
            if row.has_ant(place, column):
                self._surface.blit(ant, (_PATH_LEFT + column * _CELL_WIDTH + way * glide, top))

    def _draw_stomp(self) -> None:
        for sample, move, _ in self._rules.strides:
            if move is Move.STOMP and 0 < (age := self._age(sample) / _STOMP_SECONDS) < 1:
                center = SIZE // 2, self._top(self._rules.chick.cleared.stop - 2) + 2
                pygame.draw.circle(self._surface, _COLORS["forward"], center, 3 + 16 * ease_out(age), 2 - (age > 0.4))

    def _draw_chick(self) -> None:
        rules, row = self._rules, self._row_after(_HOP_SECONDS, _LEAP_SECONDS)
        age, fault = next(((age, each.fault) for age, each in reversed(self._moment.recent) if each.fault), (9.0, ""))
        last = rules.strides[-1] if rules.strides else None
        name, sway = "chick_bob" if self._throb > 0.4 else "chick", 0
        if age < (_OUCH_SECONDS / 2 if fault == Fault.STUMBLED else _OUCH_SECONDS):
            name, sway = "chick_ouch", 0 if self._still else (1, -1)[int(age / 0.08) % 2]
        elif last and last.move in (Move.DASH, *_LEAPS) and 0 < self._age(last.sample) < _LEAP_SECONDS:
            name = "chick_fly"
        elif rules.holding and 0.35 < self._phase < 1 and last and self._age(last.sample) > _HOP_SECONDS:
            name = "chick_crouch"
        sprite = _sprite(name)
        self._surface.blit(sprite, ((SIZE - sprite.width) // 2 + sway, self._top(row)))

    def _draw_flood(self) -> None:
        chick = self._rules.chick
        beats_left = self._rules.field.patience(chick.furthest) - chick.idle
        depth = _FLOOD_BEATS - beats_left - 1 if chick.idle > 1 else 0
        if any(each.fault == Fault.SOAKED and age < _OUCH_SECONDS for age, each in self._moment.recent):
            depth = _FLOOD_BEATS
        for x in range(SIZE):
            top = SIZE - max(depth, 0) - (x + 2 * self._beat) // 4 % 2
            self._surface.fill(_COLORS["flood"], (x, top, 1, SIZE))
            self._surface.set_at((x, top), _COLORS["foam"])

    def _draw_strip(self) -> None:
        """Arrows for the ants' next step, and between them the place in the bar."""
        self._surface.fill(_COLORS["strip"], (0, 0, SIZE, _STRIP_HEIGHT))
        arrow = _sprite("arrow", self._march, tint="forward" if self._march > 0 else "back")
        self._surface.fblits([(arrow, (x, 0)) for x in (1, 5, 24, 28)])
        per_bar = self._moment.timeline.grid.beats_per_bar
        pitch = max(12 // per_bar, 1)
        for pip in range(min(per_bar, 12)):
            lit = pip == self._beat % per_bar
            left = (SIZE - pitch * min(per_bar, 12) + 1) // 2 + pip * pitch
            tall = lit and not pip
            self._surface.fill(_COLORS["foam" if lit else "pip"], (left, 1 - tall, max(pitch - 1, 1), 1 + 2 * tall))
