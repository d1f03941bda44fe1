"""How a play went, and what to do next. Opening it stores the play."""

import math
import statistics
from dataclasses import replace

import pygame
from pygame import FRect

from livebeat.rules.calibration import correction_ms
from livebeat.rules.judging import NOTE_JUDGEMENTS, Judgement
from livebeat.rules.result import Result
from livebeat.stage.modes import MODES
from livebeat.stage.play import Play, Setup
from livebeat.storage.scores import PlayKind
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.controls import Controls
from livebeat.ui.hints import draw_tag
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.menu import Button, Menu
from livebeat.ui.menus.graphs import draw_course, draw_histogram
from livebeat.ui.menus.labels import GRADE_COLORS, counted, percent, signed_ms
from livebeat.ui.menus.page import BACK, MARGIN, Page, Shortcut, Sky, Still, Trigger, draw_caption, draw_heading
from livebeat.ui.motion import ease_out
from livebeat.ui.particles import draw_burst
from livebeat.ui.play import PlayScene
from livebeat.ui.practice import PracticeScene
from livebeat.ui.recordings import kind_of, recording_of, setup_to_watch, store

_RETRY = Trigger("R", pygame.K_r, "x")
_REVEAL_SECONDS = 0.9
_SETTLE_SECONDS = 1.2  # for a player who is cut off in mid-song to notice, and stop pressing
_RING_STEPS, _RING_RADIUS = 48, 122
_UNSCORED = {PlayKind.FAILED: "The life bar ran out", PlayKind.PRACTICE: "Practice", PlayKind.AUTOPLAY: "Autoplay"}


def _figures(result: Result) -> list[tuple[str, str, str]]:
    """The caption, value and note of each."""
    errors, mean = result.hit_errors_ms, round(result.mean_error_ms)
    lean = "on time" if mean == 0 else "late" if mean > 0 else "early"
    combo_note = "Full combo" if result.full_combo else f"of {counted(result.notes, 'note')}"
    return [
        ("Longest combo", f"{result.max_combo:,}", combo_note),
        ("On average", signed_ms(mean) if errors else "–", lean if errors else ""),
        ("Spread", f"±{statistics.pstdev(errors):.0f} ms" if errors else "–", "around that" if errors else ""),
    ]


class ResultsScene(Page):
    def __init__(self, app: App, play: Play) -> None:
        super().__init__(app)
        self.play = play
        self.result = play.result()
        self.previous_best = app.scores.bests().get((play.chart.identity, play.setup.mode))
        to_beat = self.previous_best.points if self.previous_best else 0
        self.is_best = not play.setup.watching and kind_of(play) is PlayKind.SCORED and self.result.points > to_beat
        self.stored = store(app.scores, play)
        self._figures = _figures(self.result)
        self._shown_at: float | None = None
        self._sky = Sky()
        self._cards = Still(), Still(), Still(), Still()
        by_hand = not (play.setup.watching or play.setup.autoplay)
        self._playing_controls = Controls(app, play.chart.lanes) if by_hand and play.out_of_life else None
        items = [
            Button("Continue", app.pop),
            Button("Retry" if by_hand else "Play it yourself", self._retry),
            Button("Watch again" if play.setup.watching else "Watch the replay", self._watch),
        ]
        if by_hand and (correction := correction_ms(self.result)):
            items.append(Button("Correct the offset", lambda: self._correct(correction), signed_ms(correction)))
        self.menu = Menu(items, 46, app.tick)

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(_RETRY, self.menu.items[1].label, self._retry), Shortcut(BACK, "Continue", self.app.pop)]

    def handle(self, event: Event) -> bool:
        controls = self._playing_controls
        is_fresh = self._shown_at is None or event.time < self._shown_at + _SETTLE_SECONDS
        if controls and is_fresh and (controls.binds(event) or event.kind is Kind.CLICK):
            return True
        return super().handle(event)

    def use(self, event: Event) -> bool:
        return not (event.repeat and event.action in (Action.UP, Action.DOWN)) and self.menu.handle(event)

    def _retry(self) -> None:
        setup = self.play.setup
        # A mode's own music comes again, but a field that was just watched would be known by heart.
        given = {} if MODES[setup.mode].takes_any_song else setup.given
        if setup.part.end_sample is not None:  # a section's play returns to the screen where it is marked
            self.app.replace(PracticeScene(self.app, setup, setup.part.start_sample))
        else:
            self._start(replace(setup, autoplay=False, watching=None, watch_until=None, given=given))

    def _watch(self) -> None:
        play = self.play
        self._start(play.setup if play.setup.watching else setup_to_watch(recording_of(play), play.level))

    def _start(self, setup: Setup) -> None:
        self.app.replace(PlayScene(self.app, setup))

    def _correct(self, correction: float) -> None:
        settings, device = self.app.settings, self.app.studio.output.device
        offsets = settings.offsets_for(device)
        settings.set_offsets(device, offsets._replace(audio_ms=offsets.audio_ms + correction))
        self.app.apply_settings()
        self.app.toast(f"The audio offset is now {signed_ms(settings.offsets_for(device).audio_ms)}.")
        self.menu.items, self.menu.index = self.menu.items[:-1], 1

    def paint(self, canvas: Canvas, now: float) -> None:
        self._shown_at = self._shown_at or now
        age = math.inf if self.app.settings.reduced_motion else now - self._shown_at
        page, play, result = canvas.page, self.play, self.result
        middle = page.left + 216, page.top + 246
        ring = FRect(0, 0, 2 * _RING_RADIUS + 30, 2 * _RING_RADIUS + 30).move_to(center=middle)
        self._sky.draw(self.app, canvas, now, middle, [], [ring, FRect(page.left + 20, page.top + 390, 400, 270)])
        draw_heading(canvas, play.schedule.title)
        self._paint_tags(canvas)
        self._paint_grade(canvas, middle, age)
        self.menu.draw(canvas, (page.left + MARGIN, page.top + 466, 352, 184), now)
        left, top, windows = page.left + 432, page.top + 104, play.rules.windows
        shown = ease_out(age / _REVEAL_SECONDS)
        self._cards[0].draw(canvas, FRect(left, top, 808, 116), shown, self._paint_totals, shown)
        self._cards[1].draw(canvas, FRect(left, top + 130, 340, 212), shown, self._paint_counts, shown)
        histogram, course = FRect(left + 354, top + 130, 454, 212), FRect(left, top + 356, 808, 186)
        self._cards[2].draw(canvas, histogram, None, draw_histogram, result, windows)
        span = play.start_sample, play.end_sample
        self._cards[3].draw(canvas, course, None, draw_course, result, windows, *span)

    def _paint_tags(self, canvas: Canvas) -> None:
        setup, chart = self.play.setup, self.play.chart
        tags = [
            (f"{chart.difficulty.upper()}  ★ {chart.rating:.1f}", theme.DIFFICULTIES[chart.difficulty]),
            (MODES[setup.mode].title.upper(), theme.MUTED),
            *([(f"{setup.part.speed:.0%} SPEED", theme.MUTED)] if setup.practice or setup.speed != 1 else []),
            *([] if self.stored else [("NOT SAVED", theme.BAD)]),
        ]
        right = canvas.page.right - MARGIN
        for label, color in tags:
            right = draw_tag(canvas, label, (right, canvas.page.top + 58), color, 13, "midright").left - 8

    def _paint_grade(self, canvas: Canvas, middle: tuple[float, float], age: float) -> None:
        result, shown = self.result, ease_out(age / _REVEAL_SECONDS)
        color = GRADE_COLORS[result.grade]
        canvas.glow(middle, 170, color, 0.3 * shown)
        for step in range(_RING_STEPS):
            angle = math.tau * step / _RING_STEPS
            place = middle[0] + _RING_RADIUS * math.sin(angle), middle[1] - _RING_RADIUS * math.cos(angle)
            lit = (step + 0.5) / _RING_STEPS < result.accuracy * shown
            canvas.circle(place, 5 if lit else 3, color if lit else theme.FAINT)
        canvas.text(result.grade, (middle[0], middle[1] - 16), 116, color, "black", "center", opacity=shown**4)
        canvas.text(percent(result.accuracy * shown), (middle[0], middle[1] + 62), 25, theme.TEXT, "bold", "center")
        if self.is_best:
            draw_burst(canvas, middle, theme.GOLD, age - _REVEAL_SECONDS * 0.6, count=90, reach=330, seconds=1.6)
        label, color = self._standing()
        draw_tag(canvas, label, (middle[0], middle[1] + 170), color, 15, "center")

    def _standing(self) -> tuple[str, theme.Color]:
        best, points = self.previous_best, self.result.points
        if self.play.setup.watching:
            return "Replay", theme.MUTED
        if kind := _UNSCORED.get(kind_of(self.play)):
            return kind, theme.BAD if self.play.failed else theme.MUTED
        if self.is_best:
            return f"New personal best{f'  +{points - best.points:,}' if best else ''}", theme.GOLD
        return f"Your best: {best.points:,}  ·  {percent(best.accuracy)}" if best else "No notes hit", theme.MUTED

    def _paint_totals(self, canvas: Canvas, card: FRect, shown: float) -> None:
        canvas.panel(card, opacity=1)
        draw_caption(canvas, "Score", (card.left + 20, card.top + 24))
        points = f"{round(self.result.points * shown):,}"
        canvas.text(points, (card.left + 19, card.top + 70), 52, theme.TEXT, "black", "midleft", 330)
        for index, (caption, value, note) in enumerate(self._figures):
            left = card.left + 374 + 150 * index
            color = theme.GOLD if note == "Full combo" else theme.TIMING.get(note, theme.MUTED)
            draw_caption(canvas, caption, (left, card.top + 24))
            canvas.text(value, (left, card.top + 59), 27, theme.TEXT, "bold", "midleft")
            canvas.text(note, (left, card.top + 90), 14, color, anchor="midleft")

    def _paint_counts(self, canvas: Canvas, card: FRect, shown: float) -> None:
        result = self.result
        canvas.panel(card, opacity=1)
        for row, judgement in enumerate(NOTE_JUDGEMENTS):
            y, color, count = card.top + 30 + 36 * row, theme.JUDGEMENTS[judgement], result.counts[judgement]
            track = FRect(card.left + 100, y - 4, 160, 8)
            canvas.text(judgement.title(), (card.left + 20, y), 17, color, "bold", "midleft")
            canvas.pill(track, theme.RAISED)
            if count:
                canvas.pill(track.move_to(width=max(8, track.width * shown * count / result.notes)), color)
            canvas.text(f"{count:,}", (card.right - 20, y), 18, theme.TEXT, "bold", "midright")
        slips = {"Stray presses": result.counts[Judgement.STRAY], "Dropped holds": result.counts[Judgement.DROPPED]}
        listed = "  ·  ".join(f"{name.capitalize()} {count:,}" for name, count in (result.faults or slips).items())
        canvas.fill((card.left + 20, card.top + 164, card.width - 40, 1), theme.RAISED)
        canvas.text(listed, (card.left + 20, card.top + 187), 13, theme.MUTED, anchor="midleft", max_width=300)
