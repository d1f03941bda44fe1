"""The wizard that finds the audio and the visual offset from the player's taps."""

import math
import statistics
from enum import Enum, auto

from pygame import FRect

from livebeat.audio.output import State
from livebeat.rules.calibration import BEAT_MS, EARLIEST_MS, offset_ms, tap_error_ms
from livebeat.schedule.cue import RATE
from livebeat.schedule.ticks import tick, tick_voice
from livebeat.stage.playback import Playback
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.backdrop import draw_backdrop
from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.menu import Button, Menu
from livebeat.ui.menus.labels import signed_ms
from livebeat.ui.menus.lane_demo import LaneDemo, Loop
from livebeat.ui.menus.page import BACK, TAB, Page, Shortcut, draw_caption, draw_heading
from livebeat.ui.motion import clamp, fade

TAPS = 16
_BEAT_SAMPLES = BEAT_MS * RATE // 1000
_CLICKS = 200  # after which they start over
_SETTLE_SECONDS = 1.0  # taps that run on into the next step are not meant for it
_SHORTEST_GAP_SECONDS = 0.2  # two keys struck together are one tap
_SPREAD_MS = 100  # at each end of the strip that shows the taps
_SILENT_BEAT = Loop(1, BEAT_MS / 1000, 1, [(0, 0, 0)])


class Step(Enum):
    LISTEN = auto()
    WATCH = auto()
    DONE = auto()


_WORDS = {
    Step.LISTEN: (
        "Tap along with the clicks",
        "Any key or button will do. Go by ear alone: close your eyes if it helps.",
    ),
    Step.WATCH: ("Tap as each note meets the line", "There is no sound this time. Go by eye alone."),
}


class CalibrationScene(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.step = Step.LISTEN
        self.errors_ms: list[float] = []
        self._uneven = False  # whether the last round of taps was
        self._found: dict[str, float] = {}  # by field of Offsets
        self._clicks: Playback | None = None
        self._began_at = self._tapped_at = -math.inf
        self._demo = LaneDemo(app, _SILENT_BEAT, plays_itself=False)
        self._menu = Menu([Button("Done", app.pop), Button("Measure again", self._restart)], on_move=app.tick)

    def enter(self) -> None:
        self.app.studio.stop_preview()

    def leave(self) -> None:
        self._silence()

    def shortcuts(self) -> list[Shortcut]:
        if self.step is Step.DONE:
            return [Shortcut(BACK, "Done", self.app.pop)]
        return [Shortcut(TAB, "Skip this step", self._next), Shortcut(BACK, "Leave", self.app.pop)]

    def use(self, event: Event) -> bool:
        if event.action is Action.BACK or TAB.matches(event):
            return False
        if event.time < self._began_at + _SETTLE_SECONDS:
            return False
        if self.step is Step.DONE:
            return self._menu.handle(event)
        is_tap = event.kind in (Kind.KEY, Kind.PAD, Kind.CLICK) and event.down and not event.repeat
        if is_tap and event.time - self._tapped_at >= _SHORTEST_GAP_SECONDS:
            self._tap(event.time)
        return is_tap

    def update(self, now: float) -> None:
        output = self.app.studio.output
        if self.step is not Step.LISTEN or output.state is not State.PLAYING:
            self._silence()
        elif self._clicks and output.position(now) < _CLICKS * _BEAT_SAMPLES:
            self._clicks.feed(output.position(now))
        else:
            clicks = [tick(beat * _BEAT_SAMPLES, tick_voice(gain=1.3)) for beat in range(_CLICKS)]
            self._clicks = Playback(output, clicks, -_BEAT_SAMPLES)

    def _tap(self, wall_time: float) -> None:
        output, listening = self.app.studio.output, self.step is Step.LISTEN
        sample = output.position(wall_time - output.latency_ms / 1000) if listening else wall_time * RATE
        if listening and not (self._clicks and sample >= EARLIEST_MS * RATE / 1000):
            return
        self._tapped_at = wall_time
        self.errors_ms.append(tap_error_ms(sample))
        if len(self.errors_ms) < TAPS:
            return
        offset = offset_ms(self.errors_ms)
        if offset is None:
            self._uneven, self.errors_ms = True, []
            return
        self._found["audio_ms" if listening else "visual_ms"] = offset
        settings = self.app.settings
        settings.set_offsets(output.device, settings.offsets_for(output.device)._replace(**self._found))
        self.app.apply_settings()
        self._began_at = wall_time
        self._next()

    def _next(self) -> None:
        self.step = Step(self.step.value + 1)
        self._uneven, self.errors_ms = False, []

    def _restart(self) -> None:
        self.step, self._found, self._menu.index = Step.LISTEN, {}, 0

    def _silence(self) -> None:
        if self._clicks:
            self._clicks = None
            self.app.studio.output.stop()

    def paint(self, canvas: Canvas, now: float) -> None:
        page, flash = canvas.page, fade(now - self._tapped_at, 0.25)
        middle = page.left + 940, page.centery
        # Nothing but the beat being measured may move, or the player would follow it.
        if self.step is Step.WATCH:
            self._demo.draw(
                canvas, canvas.rect.move_to(width=400, centerx=middle[0]), now, ["Tap"], {0} if flash > 0.5 else set()
            )
        else:
            draw_backdrop(canvas, 0, still=True, center=middle if self.step is Step.LISTEN else None)
        device = self.app.studio.output.device
        draw_heading(canvas, "Calibrate", f"Output: {device[:44]}" if device else "")
        if self.step is Step.DONE:
            self._paint_outcome(canvas, now)
            return
        if self.step is Step.LISTEN:
            canvas.glow(middle, 230, theme.ACCENT, 0.12 + 0.3 * flash)
            canvas.circle(middle, 104, theme.PANEL)
            canvas.circle(middle, 104, theme.mix(theme.LINE, theme.ACCENT, round(flash * 4) / 4), 2)
            canvas.text(str(len(self.errors_ms)), (middle[0], middle[1] - 10), 72, theme.TEXT, "black", "center")
            canvas.text(f"of {TAPS} taps", (middle[0], middle[1] + 48), 16, theme.MUTED, anchor="center")
        left, (title, advice) = page.left + 130, self._words()
        self._paint_steps(canvas, left, page.top + 210)
        canvas.text(title, (left, page.top + 274), 34, theme.TEXT, "black", "midleft")
        canvas.paragraph(advice, (left, page.top + 312), 480, 19)
        self._paint_taps(canvas, left + 237, page.top + 420)

    def _words(self) -> tuple[str, str]:
        state = self.app.studio.output.state
        if self.step is Step.LISTEN and state is State.BOOTING:
            return "One moment", "The sound is starting."
        if self.step is Step.LISTEN and state is not State.PLAYING:
            return "There is no sound", "Connect a device, or skip to the step for the screen."
        title, advice = _WORDS[self.step]
        return title, "Those taps were too uneven to go by. Here is a fresh start." if self._uneven else advice

    def _paint_steps(self, canvas: Canvas, left: float, y: float) -> None:
        for step in Step:
            x = left + 112 * (step.value - 1)
            color = theme.ACCENT if step is self.step else theme.MUTED if step.value < self.step.value else theme.FAINT
            canvas.circle((x + 12, y), 12, color, 0 if step is self.step else 1.5)
            canvas.text(str(step.value), (x + 12, y), 13, theme.INK if step is self.step else color, "bold", "center")
            canvas.text(step.name.title(), (x + 32, y), 15, color, "bold", "midleft")

    def _paint_taps(self, canvas: Canvas, x: float, y: float) -> None:
        for index in range(TAPS):
            color = theme.ACCENT if index < len(self.errors_ms) else theme.RAISED
            canvas.pill((x - 240 + 30 * index + 3, y - 3, 24, 6), color)
        # Around their own median: shown against the beat, the player would correct the very delay being measured.
        centre = statistics.median(self.errors_ms or [0])
        canvas.fill((x - 237, y + 38, 474, 1), theme.LINE)
        for error in self.errors_ms:
            canvas.pill((x + 235 * clamp((error - centre) / _SPREAD_MS, -1, 1) - 1.5, y + 28, 3, 21), theme.GOLD, 0.7)
        draw_caption(canvas, "the closer together, the better", (x, y + 66), "center")

    def _paint_outcome(self, canvas: Canvas, now: float) -> None:
        page, output = canvas.page, self.app.studio.output
        offsets = self.app.settings.offsets_for(output.device)._asdict()
        title = "You are in sync" if self._found else "Nothing was changed"
        canvas.text(title, (page.centerx, page.top + 172), 40, theme.TEXT, "black", "center")
        advice = "Offsets are kept for each output device. Calibrate again when you change headphones."
        canvas.text(advice, (page.centerx, page.top + 220), 17, theme.MUTED, anchor="center")
        for left, field, caption in ((-290, "audio_ms", "Audio offset"), (10, "visual_ms", "Visual offset")):
            card = FRect(page.centerx + left, page.top + 276, 280, 160)
            color, note = (theme.ACCENT, "Measured and saved") if field in self._found else (theme.MUTED, "As before")
            canvas.panel(card)
            draw_caption(canvas, caption, (card.centerx, card.top + 28), "center")
            canvas.text(signed_ms(offsets[field]), card.center, 46, color, "black", "center")
            canvas.text(note, (card.centerx, card.bottom - 28), 14, theme.MUTED, anchor="center")
        self._menu.draw(canvas, (page.centerx - 150, page.top + 484, 300, 100), now)


def open_calibration() -> None:
    """Opens a window with only the wizard in it."""
    from livebeat.ui.launch import run

    run(CalibrationScene)
