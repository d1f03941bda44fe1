"""The stack of scenes, and what they all share."""

import contextlib
import math
import time
from collections.abc import Callable
from functools import cached_property

import pygame
from pygame.typing import Point

from livebeat.audio.output import State
from livebeat.schedule.ticks import tick_voice
from livebeat.stage.library import Library
from livebeat.stage.studio import Studio
from livebeat.storage.scores import Scores
from livebeat.storage.settings_file import SettingsFile
from livebeat.ui import theme
from livebeat.ui.backdrop import draw_backdrop
from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Event, Kind, Translator
from livebeat.ui.motion import ease_out
from livebeat.ui.overlays import Dialog, Toasts
from livebeat.ui.scene import Scene
from livebeat.ui.theme import Color
from livebeat.ui.window import Window

_FADE_IN_SECONDS = 0.22
_RECONNECT_SECONDS = 2.0  # between tries
_PASTE_SECONDS = 2.0
_MENU_GAIN = 0.4
_IDLE_BEATS_PER_SECOND = 100 / 60


class App:
    """Opens the window and starts the other processes; `close` ends them. Both belong on the main thread."""

    def __init__(self) -> None:
        self.toasts = Toasts()
        self._settings_file = SettingsFile(self.warn)
        self.settings = self._settings_file.settings
        self.window = Window(self.settings.full_screen)
        self._device = self.settings.device, self.settings.buffer_frames
        self.studio = Studio(*self._device)
        self.studio.output.set_volume(self.settings.volume)
        self.scenes: list[Scene] = []
        self.dialog: Dialog | None = None
        self.canvas = Canvas(self.window.size)
        self.uses_pad = False  # whether the last press was a gamepad's, so that hints can name its buttons
        self.frame_ms = 0.0  # what the last frame took, its input included, up to its last pixel
        self._input_seconds = 0.0  # spent since then
        self._translator = Translator()
        self._entered_at: float | None = None
        self._takes_text, self._shows_pointer = False, True
        self._sound_state = State.BOOTING
        self._reconnected_at = -math.inf
        self._closers = contextlib.ExitStack()
        for closer in (self.window.close, self.studio.close, self._settings_file.save):
            self._closers.callback(closer)

    @cached_property
    def scores(self) -> Scores:
        return self._closers.enter_context(contextlib.closing(Scores(self.warn)))

    @cached_property
    def library(self) -> Library:
        return self._closers.enter_context(contextlib.closing(Library(self.studio.background, self.warn)))

    def close(self) -> None:
        self._closers.close()

    def push(self, scene: Scene) -> None:
        self._switch(0, scene)

    def pop(self) -> None:
        """The game ends with its last scene."""
        self._switch(1, None)

    def replace(self, scene: Scene) -> None:
        self._switch(1, scene)

    def quit(self) -> None:
        self._switch(len(self.scenes), None)

    def _switch(self, removed: int, added: Scene | None) -> None:
        if self.scenes:
            self.scenes[-1].leave()
        for _ in range(min(removed, len(self.scenes))):
            self.scenes.pop().close()
        self.scenes += [added] if added else []
        self.dialog, self._entered_at = None, None
        if self.scenes:
            self.scenes[-1].enter()

    def toast(self, message: str, color: Color = theme.ACCENT) -> None:
        """May be called from any thread."""
        self.toasts.add(message, color)

    def warn(self, message: str) -> None:
        self.toast(message, theme.BAD)

    def ask(
        self,
        question: str,
        on_yes: Callable[[], object],
        on_no: Callable[[], object] = lambda: None,
        detail: str = "",
        yes: str = "Yes",
        no: str = "No",
    ) -> None:
        self.dialog = Dialog(question, detail, (yes, no), (on_yes, on_no))

    def apply_settings(self) -> None:
        """Saves the settings and puts them into effect."""
        self._settings_file.save()
        self.window.call(lambda: self.window.set_full_screen(self.settings.full_screen))
        if self._device != (device := (self.settings.device, self.settings.buffer_frames)):
            self._device = device
            self.studio.use_device(*device)
        self.studio.output.set_volume(self.settings.volume)

    def tick(self) -> None:
        """The sound of moving in a menu."""
        if gain := round(self.settings.effects_volume * _MENU_GAIN, 2):
            self.studio.output.play_now(tick_voice(gain=gain))

    def key_name(self, scancode: int) -> str:
        return self.window.key_names.get(scancode, f"#{scancode}")

    def paste(self) -> str:
        """The clipboard's text."""
        try:
            return self.window.call(pygame.scrap.get_text).result(_PASTE_SECONDS)
        except pygame.error, UnicodeError, TimeoutError:
            return ""

    def copy(self, text: str) -> None:
        self.window.call(lambda: pygame.scrap.put_text(text))

    def beat(self, now: float) -> float:
        """What menus move to: the beat of the song in preview, else an easy one of their own."""
        preview = self.studio.previewing
        return preview.level.schedule.beat_at(preview.sample) if preview else now * _IDLE_BEATS_PER_SECOND

    def draw_backdrop(self, canvas: Canvas, now: float, beat: float | None = None, center: Point | None = None) -> None:
        """Covers the canvas."""
        draw_backdrop(canvas, self.beat(now) if beat is None else beat, self.settings.reduced_motion, center)

    def frame(self, now: float) -> Canvas:
        """Hands out the input so far, then updates and draws the top scene."""
        began = time.perf_counter()
        if self.canvas.surface.size != self.window.size:
            self.canvas = Canvas(self.window.size)
        self.studio.update(now)
        self._hand_out_input(now)
        if self.scenes:
            self.scenes[-1].update(now)
        self._watch_sound(now)  # after the scene, which must see that the sound is lost before it is reconnected
        if self.scenes:
            self._draw(self.scenes[-1], now)
        self.frame_ms, self._input_seconds = (time.perf_counter() - began + self._input_seconds) * 1000, 0.0
        return self.canvas

    def listen(self, now: float) -> None:
        """Between frames, so that an edit or a hit's sound does not wait for the next."""
        if self.window.has_events:
            began = time.perf_counter()
            self._hand_out_input(now)
            self._input_seconds += time.perf_counter() - began

    def _hand_out_input(self, now: float) -> None:
        scale = self.canvas.scale / self.window.density
        for event in self._translator.translate(self.window.take_events(), scale, now):
            self.handle(event)

    def handle(self, event: Event) -> None:
        if event.kind in (Kind.KEY, Kind.PAD, Kind.CLICK):
            self.uses_pad = event.kind is Kind.PAD
        if event.pressed(pygame.K_F11) or (event.pressed(pygame.K_RETURN) and event.mod & pygame.KMOD_LALT):
            self.settings.full_screen = not self.settings.full_screen
            self.apply_settings()
        elif self.dialog and event.down and event.kind not in (Kind.FOCUS_LOST, Kind.PAD_LOST):
            if action := self.dialog.answer(event):
                self.dialog = None
                action()
        elif self.scenes and not self.scenes[-1].handle(event) and event.kind is Kind.DROP:
            from livebeat.ui.menus.song_select import open_dropped

            open_dropped(self, event.text)

    def _watch_sound(self, now: float) -> None:
        output = self.studio.output
        if output.state is not self._sound_state:
            self._sound_state = output.state
            if output.state is State.SILENT:
                self.toast(f"{output.problem} `livebeat doctor` may tell why.", theme.GOLD)
            elif output.state is State.LOST and output.misses_device:
                self.toast(f"{output.problem}")
            elif output.state is State.LOST:
                self.warn("The sound was lost. Reconnecting…")
        if output.state is State.LOST and now - self._reconnected_at > _RECONNECT_SECONDS:
            self._reconnected_at = now
            output.reconnect()

    def _draw(self, scene: Scene, now: float) -> None:
        if scene.takes_text != self._takes_text:
            self._takes_text = scene.takes_text
            self.window.call(pygame.key.start_text_input if scene.takes_text else pygame.key.stop_text_input)
        if (pointer := scene.shows_pointer or bool(self.dialog)) != self._shows_pointer:
            self._shows_pointer = pointer
            self.window.call(lambda: pygame.mouse.set_visible(pointer))
        scene.draw(self.canvas, now)
        if self._entered_at is None:
            self._entered_at = now
        if (share := (now - self._entered_at) / _FADE_IN_SECONDS) < 1 and not self.settings.reduced_motion:
            self.canvas.shade(0.4 + 0.6 * ease_out(share))
        if self.dialog:
            self.dialog.draw(self.canvas)
        self.toasts.draw(
            self.canvas, now, scene.toast_width, self.settings.reduced_motion, scene.toast_corner(self.canvas)
        )
