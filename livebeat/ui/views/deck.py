"""The deck: notes ride the grooves of a record round to the needle."""

import math
from functools import lru_cache

import pygame
from pygame import FRect
from pygame.typing import Point

from livebeat.chart.notes import Note
from livebeat.rules.judging import HITS, Judgement
from livebeat.rules.lanes import LaneRules, NoteState
from livebeat.storage.settings import Settings
from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.hints import draw_key
from livebeat.ui.motion import clamp, ease_out, fade, pulse
from livebeat.ui.particles import UP, draw_burst, puffs
from livebeat.ui.theme import Color
from livebeat.ui.views.highway import NOTE_HEIGHT, note_sprite
from livebeat.ui.views.turntable import Turntable
from livebeat.ui.views.view import Anchors, Moment, View

_RADIANS_A_SECOND = 1.75  # at scroll speed 1
_FARTHEST, _NEAREST = 3.9, -0.5  # the angles between which notes show
_FADE_IN, _ARC_STEP = 0.6, 0.1  # radians
_TILT_DEGREES = 3  # between a note's cached sprites
_MOST_GROOVES = 4  # on one record
_MOST_BEAT_LINES = 32
_BURST_SECONDS = 0.36
_GROOVE_COLORS = (theme.LANES["outer"], theme.GOLD, theme.VIOLET, theme.GOOD)  # none is the red of a miss
_RED, _ORANGE = (255, 40, 24), (255, 140, 20)


@lru_cache(maxsize=1024)
def _tilted_note(width: float, height: float, pixels_per_unit: float, color: Color, degrees: int) -> pygame.Surface:
    scale = height / NOTE_HEIGHT
    return pygame.transform.rotozoom(note_sprite(width / scale, pixels_per_unit, color, scale), degrees, 1)


class DeckView(View):
    code_share = 0.24
    scrolls = True

    def __init__(self, canvas: Canvas, area: FRect, keys: int, settings: Settings) -> None:
        super().__init__(canvas, area, keys, settings)
        x, y = area.centerx + 3, area.centery
        if keys <= _MOST_GROOVES:
            radius = min(area.width * 0.425, area.height * 0.405)
            self._decks = [Turntable(canvas, (x - 8, y - 22), radius, 1, range(keys), theme.PINK)]
            self._plinth = FRect(0, 0, area.width + 6, radius * 2.3).move_to(center=(x, y - 2))
            judgement = x - 8, y - 22 + radius * 0.74
            bar_y = self._plinth.top + radius * 2.22
        else:
            radius, hand = (area.width + 6) * 0.231, keys // 2
            self._decks = [
                Turntable(canvas, (x - radius * 1.075, y + 28), radius, 1, range(hand), theme.PINK),
                Turntable(canvas, (x + radius * 1.075, y + 28), radius, -1, range(hand, keys), theme.GOOD),
            ]
            self._plinth = FRect(0, 0, area.width + 6, radius * 2.6).move_to(center=(x, y + 28 + radius * 0.06))
            judgement = x, self._plinth.top - 48
            bar_y = self._plinth.bottom + 30
        self._deck_of = [deck for deck in self._decks for _ in deck.lanes]
        self._colors = [_GROOVE_COLORS[deck.lanes[:: deck.side].index(lane)] for lane, deck in enumerate(self._deck_of)]
        self._note_height = round(clamp(radius * 0.075, 13, 20))
        self.anchors = Anchors(sky=(x, y), judgement=judgement, error_bar=(x, bar_y))

    def covers(self, point: Point) -> bool:
        return self._plinth.collidepoint(point)

    def paint(self, canvas: Canvas) -> None:
        canvas.halo(self._plinth, theme.VIOLET, 0.2, 30, 22)
        canvas.panel(self._plinth, theme.mix(theme.PANEL, theme.RAISED, 0.45), theme.LINE, 22, 1)
        for deck in self._decks:
            deck.paint(canvas, self._colors)
        for lane, color in enumerate(self._colors):
            canvas.panel(self._needle(lane), theme.INK, theme.mix(theme.INK, color, 0.85), 7, 0.6, 2)

    def _needle(self, lane: int) -> FRect:
        deck = self._deck_of[lane]
        return FRect(0, 0, deck.groove_width - 3, self._note_height + 6).move_to(center=deck.point(deck.groove(lane)))

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        rules = moment.rules
        assert isinstance(rules, LaneRules)
        assert moment.course is not None
        per_sample = _RADIANS_A_SECOND * self.settings.scroll_speed / moment.samples_per_second
        turned = 0 if self.settings.reduced_motion else moment.sample * per_sample
        for deck in self._decks:
            deck.draw_spin(canvas, turned, moment.course.schedule.title)
        self._draw_beats(canvas, moment, per_sample)
        shown = rules.between(moment.sample + _NEAREST / per_sample, moment.sample + _FARTHEST / per_sample)
        notes = [(note, state) for note in reversed(shown) if (state := rules.state(note)) is not NoteState.HIT]
        for note, state in notes:
            self._draw_note(canvas, note, state, moment.sample, per_sample)
        for deck in self._decks:
            deck.draw_arm(canvas)
        self._draw_keys(canvas, moment, {note.lane for note, state in notes if state is NoteState.HOLDING})
        self._draw_verdicts(canvas, moment)

    def _draw_beats(self, canvas: Canvas, moment: Moment, per_sample: float) -> None:
        timeline = moment.timeline
        last = timeline.beat_at(moment.sample + _FARTHEST / per_sample)
        for number in range(math.ceil(moment.beat), math.ceil(last))[:_MOST_BEAT_LINES]:
            angle = (timeline.sample_of_beat(number) - moment.sample) * per_sample
            bar, near = number % timeline.grid.beats_per_bar == 0, clamp((_FARTHEST - angle) / _FADE_IN)
            color = theme.mix(theme.RAISED, theme.MUTED if bar else theme.LINE, near * (0.6 if bar else 1))
            for deck in self._decks:
                canvas.line(deck.point(deck.inner, angle), deck.point(deck.outer, angle), color, 0.6)
                canvas.glow(deck.point(deck.radius, angle), 16 if bar else 9, theme.PINK if bar else theme.VIOLET, near)

    def _draw_note(self, canvas: Canvas, note: Note, state: NoteState, sample: float, per_sample: float) -> None:
        deck, lost = self._deck_of[note.lane], state in (NoteState.MISSED, NoteState.DROPPED)
        radius, color = deck.groove(note.lane), theme.LINE if lost else self._colors[note.lane]
        held = state in (NoteState.HOLDING, NoteState.SLIPPING)
        angle = max((note.sample - sample) * per_sample, 0 if held else _NEAREST)
        opacity = min((_FARTHEST - angle) / _FADE_IN, (angle - _NEAREST) / 0.2)
        if note.end_sample is not None:
            end = clamp((note.end_sample - sample) * per_sample, angle, _FARTHEST)
            fill = theme.mix(theme.INK, color, 0.8 if state is NoteState.HOLDING else 0.38)
            self._draw_arc(canvas, deck, radius, (angle, end), fill, color)
        degrees = round(deck.side * math.degrees(angle) / _TILT_DEGREES) * _TILT_DEGREES
        sprite = _tilted_note(deck.groove_width - 7, self._note_height, canvas.scale, color, degrees)
        canvas.blit(sprite, deck.point(radius, angle), "center", opacity)

    def _draw_arc(
        self, canvas: Canvas, deck: Turntable, radius: float, span: tuple[float, float], fill: Color, edge: Color
    ) -> None:
        (near, far), half, scale = span, deck.groove_width * 0.22, canvas.scale
        steps = math.ceil((far - near) / _ARC_STEP) + 1
        angles = [near + (far - near) * step / steps for step in range(steps + 1)]
        cap = [(radius + half * math.cos(turn), far + half / radius * math.sin(turn)) for turn in (0.6, 1.2, 1.9, 2.5)]
        outline = [*((radius + half, at) for at in angles), *cap, *((radius - half, at) for at in reversed(angles))]
        corners = [(x * scale, y * scale) for x, y in (deck.point(*place) for place in outline)]
        pygame.draw.polygon(canvas.surface, fill, corners)
        pygame.draw.aalines(canvas.surface, edge, True, corners)

    def _draw_keys(self, canvas: Canvas, moment: Moment, holding: set[int]) -> None:
        still = self.settings.reduced_motion
        for lane, color in enumerate(self._colors):
            deck, needle, down = self._deck_of[lane], self._needle(lane), lane in moment.keys_down
            glow = 0.7 if down else 0.1 if still else 0.1 + 0.2 * pulse(moment.beat)
            canvas.glow(needle.center, deck.groove_width * 0.9, color, glow)
            if down:
                canvas.panel(needle, color, theme.TEXT, 7, 0.6, 2)
            radius, size = deck.groove(lane), min(13, round(deck.groove_width * 0.36))
            at = deck.point(radius, -math.asin(3.1 * size / radius))
            draw_key(canvas, moment.key_names[lane][:5], at, size, lit=color if down else None)
            if lane in holding and not still:
                for age, seed in puffs(moment.age(0), lane):
                    draw_burst(canvas, needle.center, color, age, seed, 3, 90, 0.35, -UP, 1.2)

    def _draw_verdicts(self, canvas: Canvas, moment: Moment) -> None:
        for age, verdict in moment.recent:
            if age > 0.6:
                continue
            center, width = self._needle(verdict.key).center, self._deck_of[verdict.key].groove_width
            left, seed = fade(age, _BURST_SECONDS), verdict.sample + verdict.key
            hit = verdict.judgement in (*HITS, Judgement.HELD)
            colors = (self._colors[verdict.key], theme.TEXT) if hit else (_RED, _ORANGE)
            canvas.glow(center, width * 1.4, colors[0], left * 0.8)
            if self.settings.reduced_motion:
                continue
            canvas.glow(center, width * 0.6, colors[1], left)
            if left:
                ring = 2 * round(width * (0.2 + 0.35 * ease_out(age / _BURST_SECONDS)))
                canvas.circle(center, ring, colors[0], 2, left)
            for index, color in enumerate(colors):
                count = 2 + round(6 * verdict.quality) if hit else 14
                draw_burst(canvas, center, color, age, seed + index, count, 115, 0.5 if hit else 0.6, heat=0.35 * hit)
