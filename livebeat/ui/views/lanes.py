"""The lanes: notes come down a highway to a line."""

import math

import pygame
from pygame import FRect
from pygame.typing import Point

from livebeat.chart.notes import Note
from livebeat.pattern.tonal.notes import midi_to_note
from livebeat.rules.judging import HITS, Judgement
from livebeat.rules.lanes import LaneRules, NoteState
from livebeat.storage.settings import Settings
from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.hints import draw_key
from livebeat.ui.motion import clamp, fade, pulse
from livebeat.ui.particles import UP, draw_burst, puffs
from livebeat.ui.theme import Color
from livebeat.ui.views.highway import NOTE_HEIGHT, Highway, TailLook, flash_frames, label_sprite, note_sprite
from livebeat.ui.views.view import Anchors, Moment, View

SECONDS_IN_VIEW = 1.7  # at scroll speed 1
_NOTE_MARGIN = 10
_SCALE_STEPS = 64  # a note's sprite comes in this many sizes
_FADE_IN_DEPTH = 0.22
_BEAM_SECONDS, _BURST_SECONDS = 0.16, 0.34
_MOST_BEAT_LINES = 48
_TAIL_LOOKS = {NoteState.OPEN: TailLook.OPEN, NoteState.HOLDING: TailLook.HELD}
_LOST_COLOR = theme.mix(theme.LINE, theme.FAINT, 0.4)


def _label(note: Note, moment: Moment) -> str:
    """What the note would be called in the code: its pitch, or its drum."""
    if not 0 <= note.cue < len(moment.cues):
        return ""
    voice = moment.cues[note.cue].voice
    return voice.sound.name.rpartition("_")[2] if voice.pitch is None else midi_to_note(round(voice.pitch)).lower()


class LanesView(View):
    scrolls = True

    def __init__(self, canvas: Canvas, area: FRect, keys: int, settings: Settings) -> None:
        super().__init__(canvas, area, keys, settings)
        self._road = road = Highway(canvas, area, keys, settings.scroll_up)
        self._colors = [theme.lane_color(lane, keys) for lane in range(keys)]
        self._note_width = road.lane_width - _NOTE_MARGIN
        self._flashes = [flash_frames(canvas.pixels(road.lane_width), canvas.scale, color) for color in self._colors]
        self._last_down = [-math.inf] * keys  # song samples
        self.anchors = Anchors(
            sky=road.point(keys / 2, 0.8),
            judgement=(area.centerx, road.line_y - road.toward * 215 + 30),
            error_bar=(area.centerx, road.line_y + road.toward * 96),
        )

    def covers(self, point: Point) -> bool:
        return abs(point[0] - self.area.centerx) < self._road.width / 2 * self._road.scale_at_y(point[1]) + 6

    def paint(self, canvas: Canvas) -> None:
        road = self._road
        road.paint(canvas)
        canvas.pill((self.area.centerx - road.width / 2 - 8, road.line_y - 1.5, road.width + 16, 3), theme.MUTED)
        for lane, color in enumerate(self._colors):
            edge = theme.mix(theme.INK, color, 0.75)
            canvas.halo(self._receptor(lane), color, 0.15, 14, 10)
            canvas.panel(self._receptor(lane), theme.mix(theme.INK, color, 0.1), edge, 10, 1, 2)

    def _receptor(self, lane: int) -> FRect:
        return FRect(0, 0, self._note_width + 2, NOTE_HEIGHT + 4).move_to(center=self._road.point(lane + 0.5))

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        rules = moment.rules
        assert isinstance(rules, LaneRules)
        span = SECONDS_IN_VIEW / self.settings.scroll_speed * moment.samples_per_second
        self._draw_beats(canvas, moment, span)
        self._draw_keys(canvas, moment)
        notes = rules.between(moment.sample + self._road.nearest_depth * span, moment.sample + span)
        for note in reversed(notes):
            if (state := rules.state(note)) is not NoteState.HIT:
                self._draw_note(canvas, moment, note, state, span)
        self._draw_verdicts(canvas, moment)

    def _draw_beats(self, canvas: Canvas, moment: Moment, span: float) -> None:
        road, timeline = self._road, moment.timeline
        beat, last = moment.beat, timeline.beat_at(moment.sample + span)
        for number in range(math.ceil(beat), math.ceil(last))[:_MOST_BEAT_LINES]:
            depth = max(0, (timeline.sample_of_beat(number) - moment.sample) / span)
            bar, near = number % timeline.grid.beats_per_bar == 0, clamp((1 - depth) / 0.5)
            left, right = road.point(0, depth), road.point(self.keys, depth)
            color = theme.mix(theme.BLACK, theme.VIOLET, (0.65 if bar else 0.26) * near)
            line = canvas.area((left[0] + 2, left[1] - bar, right[0] - left[0] - 4, 2 if bar else 1))
            canvas.surface.fill(color, line, pygame.BLEND_RGB_ADD)
            near = round(near * 6) / 6  # few strengths, few sprites
            for end in left, right:
                canvas.glow(end, 26 if bar else 15, theme.PINK if bar else theme.VIOLET, near)
                canvas.glow(end, 6 if bar else 4, theme.TEXT, near)
        if not self.settings.reduced_motion:
            color = theme.multiplier_color(moment.rules.score.multiplier)
            canvas.glow(road.point(self.keys / 2), (road.width * 0.75, 44), color, 0.14 + 0.22 * pulse(beat))

    def _draw_keys(self, canvas: Canvas, moment: Moment) -> None:
        road = self._road
        for lane, color in enumerate(self._colors):
            if down := lane in moment.keys_down:
                self._last_down[lane] = moment.sample
            strength = fade(moment.age(self._last_down[lane]), _BEAM_SECONDS)
            road.draw_beam(canvas, lane, strength)
            if strength:
                canvas.panel(self._receptor(lane), color, color, 10, round(strength * 4) / 6, 2)
            y = road.line_y + road.toward * 48
            x = self.area.centerx + (road.point(lane + 0.5)[0] - self.area.centerx) * road.scale_at_y(y)
            draw_key(canvas, moment.key_names[lane][:5], (x, y), 14, lit=color if down else None)

    def _draw_note(self, canvas: Canvas, moment: Moment, note: Note, state: NoteState, span: float) -> None:
        road = self._road
        color = _LOST_COLOR if state in (NoteState.MISSED, NoteState.DROPPED) else self._colors[note.lane]
        depth = max((note.sample - moment.sample) / span, road.nearest_depth)
        if state in (NoteState.HOLDING, NoteState.SLIPPING):
            depth = max(depth, 0)
        if note.end_sample is not None:
            self._draw_tail(canvas, note.lane, depth, (note.end_sample - moment.sample) / span, color, state)
        center, opacity = road.point(note.lane + 0.5, depth), (1 - depth) / _FADE_IN_DEPTH
        scale = round(road.scale(depth) * _SCALE_STEPS) / _SCALE_STEPS
        canvas.blit(note_sprite(self._note_width, canvas.scale, color, scale), center, "center", opacity)
        if label := _label(note, moment)[: int(self._note_width / 10)]:
            canvas.blit(label_sprite(label, canvas.pixels(14), scale), center, "center", opacity * 0.85)
        if state is NoteState.HOLDING:
            self._draw_holding(canvas, moment, note.lane)

    def _draw_tail(self, canvas: Canvas, lane: int, near: float, far: float, color: Color, state: NoteState) -> None:
        road, middle, end = self._road, lane + 0.5, clamp(far, near, 1)
        road.draw_tail(canvas, lane, near, end, _TAIL_LOOKS.get(state, TailLook.LOST))
        if far < 1:
            scale = round(road.scale(end) * 0.62 * _SCALE_STEPS) / _SCALE_STEPS
            cap = note_sprite(self._note_width, canvas.scale, color, scale)
            canvas.blit(cap, road.point(middle, end), "center", (1 - end) / _FADE_IN_DEPTH)

    def _draw_holding(self, canvas: Canvas, moment: Moment, lane: int) -> None:
        center, color = self._road.point(lane + 0.5), self._colors[lane]
        canvas.glow(center, (self._road.lane_width * 0.9, 60), color, 0.45)
        if not self.settings.reduced_motion:
            for age, seed in puffs(moment.age(0), lane):
                self._draw_sparks(canvas, center, color, age, seed, 3)

    def _draw_sparks(self, canvas: Canvas, center: Point, color: Color, age: float, seed: int, count: int) -> None:
        draw_burst(canvas, center, color, age, seed, count, 135, 0.5, UP * self._road.toward, 1.5)

    def _draw_verdicts(self, canvas: Canvas, moment: Moment) -> None:
        lane_width = self._road.lane_width
        for age, verdict in moment.recent:
            if age > 0.5:
                continue
            center, left = self._road.point(verdict.key + 0.5), fade(age, _BURST_SECONDS)
            if verdict.judgement not in (*HITS, Judgement.HELD):
                canvas.glow(center, (lane_width * 0.8, 46), theme.JUDGEMENTS["miss"], 0.6 * left)
                continue
            color = self._colors[verdict.key]
            if self.settings.reduced_motion:
                canvas.glow(center, (lane_width, 70), color, left * 0.45)
                continue
            if left:
                frames = self._flashes[verdict.key]
                canvas.add(frames[int(age / _BURST_SECONDS * len(frames))], center)
            self._draw_sparks(canvas, center, color, age, verdict.sample + verdict.key, 4 + round(12 * verdict.quality))
