"""A picture of a level for its author: the song's piano roll above each chart, in lines like a score's."""

import io
import math
from collections import Counter
from collections.abc import Mapping
from itertools import cycle
from pathlib import Path

import pygame

from livebeat.chart.notes import Chart, Difficulty
from livebeat.chart.parts import track_roles
from livebeat.drafts import drafted
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.level import Schedule
from livebeat.ui import text, theme
from livebeat.ui.theme import Color
from livebeat.wording import clock

_WIDTH, _LEFT, _RIGHT, _HEADER = 1920, 110, 40, 140
_ROLL_HEIGHT, _DRUM_HEIGHT, _LANE_HEIGHT, _RULER_HEIGHT, _GAP, _LINE_GAP = 130, 7, 11, 22, 8, 26
_USUAL_LINE_SECONDS = 24
_MOST_LINES = 16  # a longer song is drawn tighter, so that the picture stays a size that viewers open
_DRUM_ORDER = ("cymbal", "open_hat", "hat", "noise", "perc", "tom", "clap", "snare", "kick")
_TRACK_COLORS = (theme.ACCENT, theme.GOLD, theme.PINK, theme.VIOLET, theme.TEXT, theme.GOOD, theme.BAD)


def draw_chart(schedule: Schedule, charts: Mapping[Difficulty, Chart], path: Path) -> None:
    picture = io.BytesIO()  # pygame would print each write that fails
    pygame.image.save(_Picture(schedule, charts).draw(), picture, "png")
    with drafted(path) as draft:
        draft.write_bytes(picture.getvalue())


class _Picture:
    """A note has the colour of its track, and a sound that no chart plays is dim. Lane 1 is lowest, like pitch."""

    def __init__(self, schedule: Schedule, charts: Mapping[Difficulty, Chart]) -> None:
        self.schedule, self.charts = schedule, list(charts.values())
        self.roles = track_roles(schedule.cues)
        palette = [*_TRACK_COLORS, *(theme.mix(color, theme.FAINT, 0.5) for color in _TRACK_COLORS)]
        # The colours that are easiest to tell apart go to the tracks that are played most.
        played = Counter(note.track for chart in self.charts for note in chart.notes)
        self.colors = dict(zip(sorted(self.roles, key=lambda track: -played[track]), cycle(palette)))
        heard = [cue.voice for cue in schedule.cues if cue.voice.level > 0]
        pitches = [voice.pitch for voice in heard if voice.pitch is not None]
        self.lowest, self.highest = min(pitches, default=60) - 2, max(pitches, default=60) + 2
        self.roll_height = _ROLL_HEIGHT if pitches else 0
        drums = {voice.sound.role for voice in heard if voice.pitch is None}
        self.drums = [role for role in _DRUM_ORDER if role in drums]
        self.sounds_height = self.roll_height + len(self.drums) * _DRUM_HEIGHT + 6

        self.beats = max(schedule.beat_at(schedule.end_sample), 1)
        bars = math.ceil(round(self.beats / schedule.grid.beats_per_bar, 3))
        usual_bars = 2 ** max(round(math.log2(_USUAL_LINE_SECONDS * bars / max(schedule.seconds, 1))), 0)
        line_bars = max(min(usual_bars, bars), 2 ** math.ceil(math.log2(max(bars / _MOST_LINES, 1))))
        self.line_beats = line_bars * schedule.grid.beats_per_bar
        self.lines = math.ceil(bars / line_bars)
        self.beat_width = (_WIDTH - _LEFT - _RIGHT) / self.line_beats
        charts_height = sum(chart.lanes * _LANE_HEIGHT + _GAP for chart in self.charts)
        self.line_height = _RULER_HEIGHT + self.sounds_height + charts_height + _LINE_GAP
        self.surface = pygame.Surface((_WIDTH, _HEADER + self.lines * self.line_height))

    def draw(self) -> pygame.Surface:
        self.surface.fill(theme.INK)
        self._draw_header()
        for line in range(self.lines):
            self._draw_ruler(line)
        top = _RULER_HEIGHT
        self._draw_strip(top, self.sounds_height, "song", theme.MUTED)
        played = {note.cue for chart in self.charts for note in chart.notes}
        for index, cue in sorted(enumerate(self.schedule.cues), key=lambda each: each[0] in played):
            if cue.voice.level > 0:
                self._draw_sound(cue, index in played)
        top += self.sounds_height + _GAP
        for chart in self.charts:
            self._draw_notes(chart, top)
            top += chart.lanes * _LANE_HEIGHT + _GAP
        return self.surface

    def _write(
        self, words: str, font: str, pixels: int, color: Color, most_width: int = 1000, **place: object
    ) -> pygame.Rect:
        drawn = text.render(text.shorten(words, font, pixels, most_width), font, pixels, color)
        return self.surface.blit(drawn, drawn.get_rect(**place))

    def _draw_header(self) -> None:
        schedule = self.schedule
        self._write(schedule.title or "Untitled", "black", 36, theme.TEXT, topleft=(_LEFT, 20))
        facts = [schedule.by, f"{schedule.bpm:.4g} bpm", f"{schedule.grid.beats_per_bar} beats a bar"]
        facts.append(_clock(schedule.end_sample))
        self._write("  ·  ".join(filter(None, facts)), "regular", 17, theme.MUTED, topleft=(_LEFT, 68))
        for number, chart in enumerate(reversed(self.charts), 1):
            left, color = _WIDTH - _RIGHT - 150 * number + 20, theme.DIFFICULTIES[chart.difficulty]
            self._write(f"{chart.rating:.1f} ★", "black", 28, color, topleft=(left, 26))
            self._write(f"{chart.difficulty}, {len(chart.notes)} notes", "regular", 14, theme.MUTED, topleft=(left, 68))
        left = _LEFT
        for track, role in self.roles.items():
            if left > _WIDTH - 300:
                break
            pygame.draw.rect(self.surface, self.colors[track], (left, 106, 12, 12), border_radius=3)
            label = track if track == role else f"{track} ({role})"
            left = self._write(label, "mono", 14, theme.MUTED, 240, midleft=(left + 18, 112)).right + 24

    def _draw_ruler(self, line: int) -> None:
        bar_beats = self.schedule.grid.beats_per_bar
        bars_apart = 2 ** math.ceil(math.log2(max(90 / (bar_beats * self.beat_width), 1)))
        for beat in self._beats_of(line, bar_beats * bars_apart):
            left, top = self._place(beat)
            number = self._write(str(beat // bar_beats + 1), "mono_bold", 13, theme.MUTED, topleft=(left, top))
            time = _clock(self.schedule.sample_of_beat(beat))
            self._write(time, "mono", 12, theme.FAINT, midleft=(number.right + 8, number.centery))

    def _draw_strip(self, top: int, height: int, name: str, color: Color) -> None:
        """The ground of one strip, in every line."""
        bar_beats = self.schedule.grid.beats_per_bar
        for line in range(self.lines):
            strip_top = _HEADER + line * self.line_height + top
            width = min(self.beats - line * self.line_beats, self.line_beats) * self.beat_width
            self.surface.fill(theme.mix(theme.PANEL, theme.NIGHT, 0.6), (_LEFT, strip_top, width, height))
            for step, shade in ((1, theme.RAISED), (bar_beats, theme.LINE)):
                for beat in self._beats_of(line, step) if step * self.beat_width >= 8 else ():
                    self.surface.fill(shade, (self._place(beat)[0], strip_top, 1, height))
            self._write(name, "bold", 14, color, midright=(_LEFT - 14, strip_top + height // 2))

    def _draw_sound(self, cue: Cue, is_played: bool) -> None:
        color = theme.mix(theme.NIGHT, self.colors[cue.track], 1.0 if is_played else 0.33)
        if cue.voice.pitch is None:
            top = self.roll_height + self.drums.index(cue.voice.sound.role) * _DRUM_HEIGHT + 3
            self._draw_span(cue.sample, cue.sample, _RULER_HEIGHT + top, _DRUM_HEIGHT - 2, color)
        else:
            top = round((self.highest - cue.voice.pitch) / (self.highest - self.lowest) * (self.roll_height - 3))
            self._draw_span(cue.sample, cue.end_sample, _RULER_HEIGHT + top, 3, color)

    def _draw_notes(self, chart: Chart, top: int) -> None:
        self._draw_strip(top, chart.lanes * _LANE_HEIGHT, chart.difficulty, theme.DIFFICULTIES[chart.difficulty])
        for note in chart.notes:
            lane_top, color = top + (chart.lanes - 1 - note.lane) * _LANE_HEIGHT + 1, self.colors[note.track]
            if note.end_sample is not None:
                self._draw_span(
                    note.sample, note.end_sample, lane_top + 2, _LANE_HEIGHT - 6, theme.mix(theme.NIGHT, color, 0.6)
                )
            self._draw_span(note.sample, note.sample, lane_top, _LANE_HEIGHT - 2, color)

    def _draw_span(self, sample: int, end_sample: int, top: int, height: int, color: Color) -> None:
        """A bar from one time to another, at least a mark wide, carried over to the next lines if need be."""
        # One sample more keeps a note that was rounded down in the line that it opens.
        beat, end = self.schedule.beat_at(sample + 1), min(self.schedule.beat_at(end_sample - 1), self.beats)
        while True:
            left, line_top = self._place(beat)
            line_end = (beat // self.line_beats + 1) * self.line_beats
            width = max((min(end, line_end) - beat) * self.beat_width - 1, min(self.beat_width / 6, 5), 2)
            pygame.draw.rect(self.surface, color, (left, line_top + top, width, height), border_radius=1)
            if end <= line_end:
                return
            beat = line_end

    def _beats_of(self, line: int, step: int) -> range:
        return range(line * self.line_beats, min((line + 1) * self.line_beats, math.ceil(round(self.beats, 3))), step)

    def _place(self, beat: float) -> tuple[int, int]:
        """The x of a beat, and the top of its line."""
        line, inside = divmod(beat, self.line_beats)
        return round(_LEFT + inside * self.beat_width), _HEADER + int(line) * self.line_height


def _clock(sample: int) -> str:
    return clock(round(sample / RATE))
