"""Crowd: its picture scaled up in whole pixels, with the lesson and the moves under it."""

import math
from typing import NamedTuple

import pygame
from pygame import FRect
from pygame.typing import Point

from livebeat.chart.notes import Difficulty
from livebeat.rules.crowd.field import HARDNESS, Ground
from livebeat.rules.crowd.judge import CrowdRules
from livebeat.rules.crowd.moves import Move
from livebeat.storage.settings import Settings
from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.motion import fade, pulse
from livebeat.ui.views.crowd_picture import SIZE, Picture
from livebeat.ui.views.view import Anchors, Moment, View

_ABOVE, _BELOW = 130, 142  # the room for the judgement, and for the lesson, the moves and the error bar
_CARD_HEIGHT, _CARD_GAP, _CARDS_WIDTH = 52, 8, 560
_BEAT_WIDTH = 34
_LIT_SECONDS = 0.5
_HINT_IDLE_BEATS = 3  # held up so long at an obstacle, the player is reminded of its move


class _Card(NamedTuple):
    move: Move
    ground: Ground  # whose lesson teaches it
    presses: tuple[tuple[float, float], ...]  # from and to, in beats


_CARDS = (
    _Card(Move.STEP, Ground.ANTS, ((0, 0),)),
    _Card(Move.DASH, Ground.SAND, ((0, 0), (0.5, 0.5))),
    _Card(Move.JUMP, Ground.BROOK, ((0, 1.1),)),
    _Card(Move.STOMP, Ground.GUARDS, ((0, 0), (0.5, 0.5), (1, 2.1))),
)
_LESSONS = {
    Ground.ANTS: "Tap {key} on the beat to step. Ants go where the arrows point.",
    Ground.SAND: "Sand slides you back. Tap twice, quickly, to dash up it.",
    Ground.BROOK: "To jump a brook, press on a beat and hold through the next.",
    Ground.GUARDS: "To stomp guards away: tap, tap, then hold through a beat.",
    Ground.CONTRARY_ANTS: "Blue ants go against the arrows.",
}


class CrowdView(View):
    code_share = 0.3

    def __init__(self, canvas: Canvas, area: FRect, keys: int, settings: Settings) -> None:
        super().__init__(canvas, area, keys, settings)
        side = SIZE * max(canvas.pixels(min(area.width - 24, area.height - _ABOVE - _BELOW)) // SIZE, 1)
        middle = area.centerx, area.centery + (_ABOVE - _BELOW) / 2
        self.screen = pygame.Rect(0, 0, side, side).move_to(center=canvas.point(middle))  # in pixels
        self.picture = pygame.Surface((SIZE, SIZE), 0, canvas.surface)
        self._frame = FRect([length / canvas.scale for length in self.screen]).inflate(12, 12)
        self._tray = FRect(0, self._frame.bottom + 42, min(_CARDS_WIDTH, area.width), _CARD_HEIGHT)
        self._tray.centerx = area.centerx
        self.anchors = Anchors(middle, (area.centerx, self._frame.top - 27), (area.centerx, self._tray.bottom + 22))

    def covers(self, point: Point) -> bool:
        return self._frame.union(self._tray).collidepoint(point)

    def key_at(self, point: Point) -> int:
        return 0

    def paint(self, canvas: Canvas) -> None:
        canvas.halo(self._frame, theme.VIOLET, 0.3, 30, 8)
        canvas.panel(self._frame, theme.INK, theme.LINE, 8, 1, 2)
        for index in range(len(_CARDS)):
            canvas.panel(self._card(index), radius=10)

    def _card(self, index: int) -> FRect:
        pitch = (self._tray.width + _CARD_GAP) / len(_CARDS)
        return self._tray.move_to(width=pitch - _CARD_GAP).move(index * pitch, 0)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        rules = moment.rules
        assert isinstance(rules, CrowdRules)
        field, chick = rules.field, rules.chick
        lesson, ahead = field.lesson(chick.furthest), field.row(chick.row + 1).ground
        if chick.idle >= _HINT_IDLE_BEATS and ahead in (Ground.SAND, Ground.BROOK, Ground.GUARDS):
            lesson = ahead
        warns = field.hardness is HARDNESS[Difficulty.EASY] or lesson in (Ground.ANTS, Ground.CONTRARY_ANTS)
        Picture(self.picture, moment, rules, self.settings.reduced_motion, warns).draw()
        pygame.transform.scale(self.picture, self.screen.size, canvas.surface.subsurface(self.screen))
        at = self.area.centerx, self._frame.bottom + 21
        if lesson:
            words = _LESSONS[lesson].format(key=moment.key_names[0])
            canvas.text(words, at, 18, theme.GOLD, "bold", "center", self.area.width)
        else:
            canvas.text(f"Row {chick.furthest:,}", at, 18, theme.MUTED, "bold", "center")
        taught = field.lessons_begun(chick.furthest)
        for index, card in enumerate(_CARDS):
            if card.ground in taught:
                self._draw_card(canvas, moment, rules, card, self._card(index), card.ground is lesson)
            else:
                canvas.text("?", self._card(index).center, 20, theme.LINE, "black", "center")

    def _draw_card(
        self, canvas: Canvas, moment: Moment, rules: CrowdRules, card: _Card, box: FRect, is_taught: bool
    ) -> None:
        """A move's name over its rhythm, which is drawn against the beats. It lights up when the move is made."""
        made = max((each.sample for each in rules.strides if each.move is card.move), default=-math.inf)
        light = fade(moment.age(made), _LIT_SECONDS)
        color = theme.GOLD if is_taught else theme.ACCENT
        if is_taught:
            canvas.panel(box, color, color, 10, 0.08, 2)
        throb = 0.2 * pulse(moment.beat) if is_taught and not self.settings.reduced_motion else 0
        canvas.glow(box.center, (box.width * 0.6, box.height * 0.7), color, max(0.5 * light, throb))
        canvas.text(card.move.title(), (box.centerx, box.top + 15), 14, theme.TEXT, "bold", "center")
        beats = max(round(card.presses[-1][1]), 1)
        left, y = box.centerx - beats * _BEAT_WIDTH / 2, box.top + 37
        canvas.fill((left, y - 0.5, beats * _BEAT_WIDTH, 1), theme.FAINT)
        for beat in range(beats + 1):
            canvas.fill((left + beat * _BEAT_WIDTH - 1, y - 9, 2, 18), theme.FAINT)
        for begin, end in card.presses:
            canvas.pill((left + begin * _BEAT_WIDTH - 5, y - 5, (end - begin) * _BEAT_WIDTH + 10, 10), color)
