"""The layout of a level: the code on the left, the mode's view in the middle, the score on the right."""

from typing import NamedTuple

from pygame import FRect, Surface
from pygame.typing import Point

from livebeat.schedule.cue import RATE
from livebeat.stage.course import Code
from livebeat.stage.play import Play
from livebeat.storage.settings import Settings
from livebeat.ui import hud, theme
from livebeat.ui.backdrop import SkyLights, still_sky
from livebeat.ui.canvas import Canvas
from livebeat.ui.code_panel import CodePanel
from livebeat.ui.hints import draw_key, draw_tag
from livebeat.ui.views.crowd import CrowdView
from livebeat.ui.views.deck import DeckView
from livebeat.ui.views.lanes import LanesView
from livebeat.ui.views.stars import StarsView
from livebeat.ui.views.view import Moment, View
from livebeat.wording import clock

VIEWS: dict[str, type[View]] = {
    "lanes": LanesView,
    "deck": DeckView,
    "stars": StarsView,
    "crowd": CrowdView,
    "endless": LanesView,
}

_MARGIN = 24
_WIDEST = 1560
_SCORE_WIDTH = 170
_LEAST_CREDIT = 5  # letters of the author's name that are worth showing


class _Heading(NamedTuple):
    title: str
    by: str
    bpm: int
    tags: list[tuple[str, theme.Color]]


def _tags(play: Play) -> list[tuple[str, theme.Color]]:
    setup = play.setup
    states = {
        f"PRACTICE {play.practice.speed:.0%}": setup.is_practice,
        f"{setup.speed:.0%}": setup.speed > 1 and not setup.is_practice,
        "AUTOPLAY": setup.autoplay,
        "REPLAY": setup.watching is not None,
    }
    reached = play.course.difficulty
    label = reached.upper() if reached else f"{setup.difficulty.upper()}  {play.chart.rating:.1f}"
    difficulty = label, theme.DIFFICULTIES[reached or setup.difficulty]
    return [difficulty, *((label, theme.TEXT) for label, holds in states.items() if holds)]


class PlayScreen:
    """For one size of window. All that stands still is painted once, so a frame starts with a single copy."""

    def __init__(self, canvas: Canvas, play: Play, settings: Settings) -> None:
        self.size = canvas.surface.size
        self._settings = settings
        page = canvas.rect.move_to(width=min(canvas.width, _WIDEST), centerx=canvas.width / 2)
        view = VIEWS[play.setup.mode]
        self._card = FRect(page.left + _MARGIN, _MARGIN, page.width * view.code_share, page.height - 2 * _MARGIN)
        self._column = FRect(page.right - _SCORE_WIDTH - 34, 36, _SCORE_WIDTH, page.height - 72)
        area = FRect(self._card.right + 20, 0, self._column.left - self._card.right - 20, page.height)
        self.view = view(canvas, area, play.chart.lanes, settings)
        self._featured = {note.track for note in play.chart.notes}
        self._show(play.course.code)
        self._sky = SkyLights(canvas, self.view.anchors.sky, self._covers)
        self._still = Canvas(self.size)
        self._paint(self._still, play)
        self._bare_card, self._bare_column = self._copy(self._card), self._copy(self._column.inflate(0, 20))
        self._heading: _Heading | None = None
        self._hints: list[tuple[str, str]] = []

    def _copy(self, rect: FRect) -> Surface:
        return self._still.surface.subsurface(self._still.area(rect).clip(self._still.surface.get_rect())).copy()

    def _show(self, code: Code) -> None:
        self._shown, self._code = code, CodePanel(*code, self._featured)

    def _covers(self, point: Point) -> bool:
        return self._card.collidepoint(point) or self._column.collidepoint(point) or self.view.covers(point)

    def _paint(self, canvas: Canvas, play: Play) -> None:
        card = self._card
        canvas.surface.blit(still_sky(self.size, self.view.anchors.sky))
        self.view.paint(canvas)
        hud.paint_error_bar(canvas, self.view.anchors.error_bar, play.rules.windows)
        hud.paint_score(canvas, self._column)
        hud.prepare_words(canvas)
        canvas.halo(card, theme.VIOLET, 0.1, 30, 16)
        canvas.panel(card, theme.INK, theme.LINE, 16, 0.78)
        if play.level.notices:
            note = "Pause to see which sounds stand in."
            canvas.text(
                note, (card.left + 20, card.bottom - 55), 12, theme.MUTED, "regular", "midleft", card.width - 40
            )
        for y in card.top + 84, card.bottom - 42:
            canvas.fill((card.left + 1, y, card.width - 2, 1), theme.RAISED)

    def _paint_heading(self, canvas: Canvas, heading: _Heading) -> None:
        self._heading, card = heading, self._card
        left, right = card.left + 20, card.right - 20
        for label, color in heading.tags:
            right = draw_tag(canvas, label, (right, card.top + 60), color, 11, "midright").left - 8
        canvas.text(heading.title, (left, card.top + 30), 24, theme.TEXT, "black", "midleft", card.width - 40)
        credit = f"{heading.bpm} BPM"
        if heading.by and canvas.text_width(f"{credit}  ·  {heading.by[:_LEAST_CREDIT]}…", 14) < right - left:
            credit += f"  ·  {heading.by}"
        canvas.text(credit, (left, card.top + 60), 14, theme.MUTED, "regular", "midleft", right - left)

    def _paint_hints(self, canvas: Canvas, hints: list[tuple[str, str]]) -> None:
        self._hints = hints
        canvas.surface.blit(self._bare_column, canvas.area(self._column.inflate(0, 20)))
        for row, (key, meaning) in enumerate(reversed(hints)):
            cap = draw_key(canvas, key, (self._column.right, self._column.bottom - 8 - 28 * row), 11, "midright")
            canvas.text(meaning, (cap.left - 8, cap.centery), 13, theme.FAINT, anchor="midright")

    def draw(self, canvas: Canvas, play: Play, moment: Moment, hints: list[tuple[str, str]]) -> None:
        card, view, still = self._card, self.view, self._settings.reduced_motion
        if play.course.code.cues is not self._shown.cues or play.course.code.text != self._shown.text:
            self._show(play.course.code)
        code = FRect(card.left + 16, card.top + 96, card.width - 32, card.height - (166 if play.level.notices else 146))
        schedule = play.schedule
        heading = _Heading(schedule.title, schedule.by, round(schedule.bpm_at(play.sample)), _tags(play))
        if self._code.place(canvas, code, moment.sample, still) or heading != self._heading:
            self._still.surface.blit(self._bare_card, canvas.area(card))
            self._code.draw_text(self._still)
            self._paint_heading(self._still, heading)
        if hints != self._hints:
            self._paint_hints(self._still, hints)
        canvas.surface.blit(self._still.surface)
        if not still:
            energy = 0.4 + 0.15 * moment.rules.score.multiplier
            self._sky.draw(canvas, moment.beat, play.schedule.grid.beats_per_bar, energy)
        self._code.draw_lights(canvas, moment.sample)
        seconds = (play.end_sample - play.start_sample) / RATE / play.practice.speed
        foot = FRect(card.left + 20, card.bottom - 42, card.width - 40, 42)
        if play.course.end_sample is None:
            canvas.text(f"{clock(seconds)} survived", foot.center, 12, theme.MUTED, "mono", "center")
        else:
            hud.draw_progress(canvas, foot, play.progress, seconds)
        view.draw(canvas, moment)
        hud.draw_errors(canvas, view.anchors.error_bar, moment)
        hud.draw_score(canvas, self._column, moment, still)
        if play.count:
            hud.draw_count(canvas, view.anchors.judgement, play.count, moment.beat, still)
        else:
            hud.draw_judgement(canvas, view.anchors.judgement, moment, still)
