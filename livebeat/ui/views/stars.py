"""Stars: a phrase lights six stars one by one, and the player lights them again."""

import math
import random
from bisect import bisect_right
from collections.abc import Sequence

from pygame import FRect, Vector2
from pygame.typing import Point

from livebeat.chart.notes import Note
from livebeat.chart.stars import COUNTS
from livebeat.rules.judging import HITS, Verdict
from livebeat.rules.stars import Fault
from livebeat.stage.stars import Round, StarCourse
from livebeat.storage.settings import Settings
from livebeat.ui import hud, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.hints import draw_key, draw_tag
from livebeat.ui.motion import clamp, ease_out, fade, pulse
from livebeat.ui.particles import draw_burst
from livebeat.ui.theme import Color
from livebeat.ui.views.night import paint_night, star_sprite
from livebeat.ui.views.view import Anchors, Moment, View

# As shares of the view, and from left to right like their keys.
_PLACES = ((0.09, 0.53), (0.23, 0.33), (0.41, 0.47), (0.59, 0.29), (0.77, 0.5), (0.92, 0.35))
_COLORS = (theme.ACCENT, theme.GOLD, theme.PINK, theme.GOOD, theme.VIOLET, theme.TEXT)
_FAULT_COLORS = {Fault.MISSED: theme.MUTED, Fault.OUT_OF_BEAT: theme.TIMING["late"], Fault.WRONG_STAR: theme.BAD}
_RADIUS, _LIT_RADIUS, _CLICK_RADIUS = 30, 44, 72
_LIT_SECONDS, _FAULT_SECONDS, _LINE_SECONDS, _PRAISE_SECONDS = 0.55, 0.8, 0.14, 1.1
_TWINKLES = 26


class StarsView(View):
    code_share = 0.24
    shows_pointer = True

    def __init__(self, canvas: Canvas, area: FRect, keys: int, settings: Settings) -> None:
        super().__init__(canvas, area, keys, settings)
        self.places = [Vector2(area.left + x * area.width, area.top + y * area.height) for x, y in _PLACES]
        dice = random.Random(3)
        self._twinkles = [
            ((area.left + dice.random() * area.width, dice.random() * area.height * 0.7), dice.random())
            for _ in range(_TWINKLES)
        ]
        self._banner = area.centerx, area.top + 78
        self.anchors = Anchors(
            sky=(area.left + 64, area.top + 84),
            judgement=(area.centerx, area.bottom - 160),
            error_bar=(area.centerx, area.bottom - 28),
        )

    def covers(self, point: Point) -> bool:
        return True

    def key_at(self, point: Point) -> int | None:
        star = min(range(self.keys), key=lambda star: self.places[star].distance_to(point))
        return star if self.places[star].distance_to(point) <= _CLICK_RADIUS else None

    def paint(self, canvas: Canvas) -> None:
        paint_night(canvas, self.anchors.sky, self.area.inflate(60, 0))
        for place, color in zip(self.places, _COLORS, strict=True):
            canvas.glow(place, 62, color, 0.2)
            canvas.blit(star_sprite(canvas.pixels(2 * _RADIUS), theme.mix(theme.NIGHT, color, 0.5)), place, "center")
            for radius in range(_RADIUS + 2, _LIT_RADIUS + 1, 2):  # now, rather than in a frame of the play
                star_sprite(canvas.pixels(2 * radius), color)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        course = moment.course
        assert isinstance(course, StarCourse)
        if not self.settings.reduced_motion:
            for at, phase in self._twinkles:
                canvas.glow(at, 6, theme.TEXT, abs(math.sin(math.pi * (moment.beat / 4 + phase))) ** 3)
        begun = bisect_right(course.rounds, moment.sample, key=lambda each: each.pieces.call.begin_sample)
        for each in course.rounds[max(begun - 2, 0) : begun]:
            self._draw_response(canvas, moment, [course.rules.outcomes.get(note) for note in each.notes])
        if begun:
            now = course.rounds[begun - 1]
            self._draw_call(canvas, moment, now)
            self._draw_banner(canvas, moment, now, f"PHRASE {begun} OF {len(course.rounds)}")
            self._draw_tally(canvas, moment, now, course.rules.outcomes)
        for star, (place, color) in enumerate(zip(self.places, _COLORS, strict=True)):
            if down := star in moment.keys_down:
                canvas.circle(place, _LIT_RADIUS, color, 1.5, 0.7)
            draw_key(canvas, moment.key_names[star][:5], place + Vector2(0, 62), 13, lit=color if down else None)
        for age, verdict in moment.recent:
            if verdict.judgement in HITS:
                self._draw_light(canvas, verdict.key, age, verdict.sample)
            elif age < _FAULT_SECONDS:
                self._draw_fault(canvas, verdict, age)

    def _draw_call(self, canvas: Canvas, moment: Moment, now: Round) -> None:
        lit = [(moment.age(note.sample), note) for note in now.calls if note.sample <= moment.sample]
        # The figure is gone by the second count, so that the rest is memory.
        left = clamp(1 + moment.timeline.beat_at(now.pieces.rest.begin_sample) - moment.beat)
        self._draw_figure(canvas, [(age, note.lane) for age, note in lit], theme.ACCENT, left)
        for age, note in lit:
            self._draw_light(canvas, note.lane, age, note.sample)

    def _draw_response(self, canvas: Canvas, moment: Moment, verdicts: Sequence[Verdict | None]) -> None:
        hits = [(moment.age(each.sample), each.key) for each in verdicts if each and each.judgement in HITS]
        over = min((moment.age(each.sample) if each else 0 for each in verdicts), default=math.inf)
        self._draw_figure(canvas, hits, theme.GOLD, fade(max(over, 0), _LIT_SECONDS))
        if len(hits) == len(verdicts) and over < _PRAISE_SECONDS and not self.settings.reduced_motion:
            self._draw_shooting_star(canvas, over / _PRAISE_SECONDS)

    def _draw_figure(self, canvas: Canvas, stars: Sequence[tuple[float, int]], color: Color, strength: float) -> None:
        """The constellation that these stars make, each with its age. Older lines are fainter."""
        for (_, start), (age, end) in zip(stars, stars[1:] if strength > 0.05 else (), strict=False):
            if start != end:
                begin = self.places[start].move_towards(self.places[end], _RADIUS + 6)
                goal = self.places[end].move_towards(self.places[start], _RADIUS + 6)
                tint = theme.mix(theme.RAISED, color, strength * (0.45 + 0.55 * fade(age, 1.2)))
                canvas.line(begin, begin.lerp(goal, ease_out(age / _LINE_SECONDS)), tint, 1.5)

    def _draw_light(self, canvas: Canvas, star: int, age: float, seed: int) -> None:
        if not (left := fade(age, _LIT_SECONDS)):
            return
        place, color, still = self.places[star], _COLORS[star], self.settings.reduced_motion
        canvas.glow(place, 110, color, left * (0.5 if still else 0.9))
        if not still:
            for rays in (130, 6), (6, 130):
                canvas.glow(place, rays, theme.TEXT, left)
            draw_burst(canvas, place, color, age, seed, 14, 120, _LIT_SECONDS)
        radius = _RADIUS + 2 + 2 * round((_LIT_RADIUS - _RADIUS - 2) / 2 * left)
        canvas.blit(star_sprite(canvas.pixels(2 * radius), color), place, "center", 4 * left)

    def _draw_fault(self, canvas: Canvas, verdict: Verdict, age: float) -> None:
        """Each fault has its own shape, colour and words."""
        place, left = self.places[verdict.key], clamp(2.5 * (1 - age / _FAULT_SECONDS))
        if verdict.note is None:
            canvas.glow(place, 70, theme.BAD, 0.5 * fade(age, _LIT_SECONDS))
            return
        fault = Fault(verdict.fault)
        dark = star_sprite(canvas.pixels(2 * _RADIUS), theme.INK)
        color, words = _FAULT_COLORS[fault], fault.value
        if fault is Fault.WRONG_STAR:
            canvas.glow(place, 80, color, 0.5 * left)
            canvas.blit(dark, place, "center", 0.85 * left)
            for arm in Vector2(22, 22), Vector2(22, -22):
                canvas.line(place - arm * left, place + arm * left, color, 5)
            canvas.circle(self.places[verdict.note.lane], _LIT_RADIUS, theme.TEXT, 2, left)
        elif fault is Fault.OUT_OF_BEAT:
            words = "too early" if verdict.sample < verdict.note.sample else "too late"
            for shift in -9, 9:
                canvas.blit(
                    star_sprite(canvas.pixels(2 * _RADIUS), color), place + Vector2(shift, 0), "center", left / 2
                )
        else:
            canvas.blit(dark, place, "center", 0.85 * left)
            canvas.circle(place, _LIT_RADIUS, color, 2, left)
        draw_tag(canvas, words, place - Vector2(0, 62), color, 13, "center")

    def _draw_shooting_star(self, canvas: Canvas, share: float) -> None:
        area = self.area
        start, end = Vector2(area.right + 20, area.top + 20), Vector2(area.centerx - 60, area.top + 190)
        for step in range(40):
            at = start.lerp(end, clamp(ease_out(share) - step * 0.007))
            canvas.glow(at, 7 if step else 22, theme.GOLD, (1 - step / 40) * clamp(2 * (1 - share)))

    def _draw_banner(self, canvas: Canvas, moment: Moment, now: Round, caption: str) -> None:
        x, y = self._banner
        count = round(moment.timeline.beat_at(now.pieces.response.begin_sample)) - math.floor(moment.beat)
        if 0 < count <= COUNTS:
            hud.draw_count(canvas, (x, y + 44), count, moment.beat, self.settings.reduced_motion)
            return
        words, color = ("Watch", theme.ACCENT) if count > 0 else ("Your turn", theme.GOLD)
        canvas.glow(
            (x, y), (150, 46), color, 0.15 if self.settings.reduced_motion else 0.12 + 0.18 * pulse(moment.beat)
        )
        canvas.text(words, (x, y), 42, color, "black", "center")
        canvas.text(caption, (x, y - 40), 12, theme.MUTED, "bold", "center")

    def _draw_tally(self, canvas: Canvas, moment: Moment, now: Round, outcomes: dict[Note, Verdict]) -> None:
        """A mark for each note. They are evenly spaced, and so tell neither star nor rhythm."""
        for index, (call, note) in enumerate(zip(now.calls, now.notes, strict=True)):
            at = self.area.centerx + (index - (len(now.notes) - 1) / 2) * 28, self.area.bottom - 82
            if (verdict := outcomes.get(note)) is None:
                calling = call.sample <= moment.sample < now.pieces.rest.begin_sample
                canvas.circle(at, 6, theme.ACCENT if calling else theme.MUTED, 0 if calling else 1.5)
            elif verdict.fault:
                canvas.circle(at, 6, _FAULT_COLORS[Fault(verdict.fault)])
            else:
                canvas.blit(star_sprite(canvas.pixels(24), theme.GOLD), at, "center")
