"""A level being played, in any mode: input, pausing, retrying and the way out."""

import gc
from array import array
from collections.abc import Callable

import pygame

from livebeat.audio.output import State
from livebeat.stage.modes import MODES, Option
from livebeat.stage.play import Play, Setup
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.controls import Controls
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.menu import Button
from livebeat.ui.pause import PauseCard, draw_notices
from livebeat.ui.play_screen import VIEWS, PlayScreen
from livebeat.ui.recordings import store
from livebeat.ui.scene import Scene
from livebeat.ui.views.view import Moment, recent_verdicts

_AUTOPLAY_AHEAD_SECONDS = 0.25  # longer than a slow frame
_KEPT_FRAME_TIMES = 1_000_000


def _is_retry(event: Event) -> bool:
    """Keys that lie far from the lanes, so that no slip of a finger throws a play away."""
    by_key = event.pressed(pygame.K_BACKSPACE) or (event.command and event.pressed(pygame.K_r))
    return by_key or (event.down and not event.repeat and event.button == "back")


class PlayScene(Scene):
    toast_width = 150  # clear of the lanes
    play: Play  # from when the scene is entered

    def __init__(self, app: App, setup: Setup, on_end: Callable[[PlayScene], object] | None = None) -> None:
        """`on_end` takes the place of the results, for a run that asks nothing of the player."""
        super().__init__(app)
        self.frames_ms = array("f")
        self.pause_card: PauseCard | None = None
        self._setup = setup
        self._on_end = on_end
        self._controls = Controls(app, setup.chart.lanes)
        self._hands_off = setup.autoplay or setup.watching is not None
        # Only the practice screen marks a section, and the play then goes back there.
        self._practising = setup.part.end_sample is not None and setup.watching is None
        self._resumes_itself = False
        self._screen: PlayScreen | None = None

    def enter(self) -> None:
        gc.freeze()  # or the collector would now and then stop a frame to walk through every cue
        self._begin()

    def leave(self) -> None:
        self._give_up()
        gc.unfreeze()

    def retry(self) -> None:
        self._give_up()
        self._begin()

    def _give_up(self) -> None:
        """Keeps a play that the player leaves midway, if they pressed anything."""
        self.app.window.cancel_posts()
        if not self.play.finished:
            self.play.give_up()
            if not self._hands_off and any(self.play.replay):
                store(self.app.scores, self.play)

    def _begin(self) -> None:
        self._controls = Controls(self.app, len(self._controls.scancodes))
        self.play = Play(self.app.studio, self._setup, self.app.settings)
        self._show_card(None)

    def pause(self, resumes_itself: bool = False) -> None:
        self.app.window.cancel_posts()
        self.play.pause()
        self._resumes_itself = resumes_itself
        ways_out = [Button("Change the section" if self._practising else "Quit", self.app.pop)]
        if not self._practising and Option.PRACTICE in MODES[self._setup.mode].options:
            ways_out.insert(0, Button("Practise this part", self._practise))
        buttons = [Button("Resume", self.resume), Button("Retry", self.retry), *ways_out]
        self._show_card(PauseCard(self.app, buttons, VIEWS[self._setup.mode].scrolls))

    def resume(self) -> None:
        self.play.resume()
        self._show_card(None)

    def _show_card(self, card: PauseCard | None) -> None:
        self.pause_card = card
        self.shows_pointer = card is not None or VIEWS[self._setup.mode].shows_pointer

    def _practise(self) -> None:
        from livebeat.ui.practice import PracticeScene

        self.app.replace(PracticeScene(self.app, self._setup, self.play.sample))

    def handle(self, event: Event) -> bool:
        # Autoplay's keys have no key code, which keeps a watcher's fingers out of its play.
        if not self._setup.autoplay or (event.kind is Kind.KEY and event.key == pygame.K_UNKNOWN):
            pointed = self._screen.view.key_at(event.pos) if self._screen and not self.pause_card else None
            for key, down in self._controls.changes(event) + self._controls.clicks(event, pointed):
                self.play.key(key, down, event.time)
        if self.pause_card:
            self._handle_paused(self.pause_card, event)
        elif self._controls.binds(event):
            pass
        elif _is_retry(event):
            self.retry()
        elif (
            event.action is Action.BACK
            or (event.button == "start" and event.action)
            or (event.kind in (Kind.FOCUS_LOST, Kind.PAD_LOST) and not self._hands_off)
        ):
            self.pause()
        return True

    def _handle_paused(self, card: PauseCard, event: Event) -> None:
        if event.repeat and self._controls.binds(event) and event.action in (Action.UP, Action.DOWN):
            return  # an arrow that is still down for a hold
        if event.action is Action.BACK or (event.button == "start" and event.action):
            self.resume()
        elif _is_retry(event):
            self.retry()
        elif card.menu.handle(event) or event.kind is Kind.FOCUS_LOST:
            self._resumes_itself &= self._hands_off

    def update(self, now: float) -> None:
        play, state = self.play, self.app.studio.output.state
        play.update(now)
        if play.finished:
            self._end()
        elif play.paused and not self.pause_card:
            self.pause(resumes_itself=state is State.LOST or self._hands_off or self._on_end is not None)
        elif play.paused and self._resumes_itself and state in (State.PLAYING, State.SILENT):
            if self._on_end or not self.app.studio.output.misses_device:
                self.resume()
        elif not play.paused:
            if len(self.frames_ms) < _KEPT_FRAME_TIMES:
                self.frames_ms.append(self.app.frame_ms)
            if self._setup.autoplay:
                for wall_time, key, down in play.due_keys(now + _AUTOPLAY_AHEAD_SECONDS):
                    self.app.window.post_key(wall_time, self._controls.scancodes[key], down)

    def _end(self) -> None:
        if self._on_end:
            self._on_end(self)
        elif self._practising:
            store(self.app.scores, self.play)
            result = self.play.result()
            self.app.toast(f"{result.accuracy:.1%} accurate, with a best combo of {result.max_combo}.")
            self.app.pop()
        else:
            from livebeat.ui.menus.results import ResultsScene

            self.app.replace(ResultsScene(self.app, self.play))

    def draw(self, canvas: Canvas, now: float) -> None:
        play, app = self.play, self.app
        if self._screen is None or self._screen.size != canvas.surface.size:
            self._screen = PlayScreen(canvas, play, app.settings)
        # Notes are drawn ahead by the visual offset; what answers a press is not.
        ahead = app.settings.offsets_for(app.studio.output.device).visual_ms * play.rules.samples_per_ms
        recent = [] if play.count else recent_verdicts(play.rules, play.sample - ahead)
        cues, names = play.course.note_cues, self._controls.names
        moment = Moment(play.sample, play.schedule, cues, play.rules, play.keys_down, names, recent, play.course)
        keys = ("Back", "Start") if app.uses_pad else ("Backspace", "Esc")
        self._screen.draw(canvas, play, moment, list(zip(keys, ("retry", "pause"), strict=True)))
        if self.pause_card:
            waiting = app.studio.output.state in (State.LOST, State.BOOTING) or app.studio.output.misses_device
            self.pause_card.draw(canvas, now, "Waiting for the sound device…" if waiting else play.schedule.title)
            draw_notices(canvas, play.level.notices)
