"""The settings, in sections, beside a highway on which to try them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from livebeat.storage.settings import BUFFER_SIZES, DEFAULT_BUTTONS, DEFAULT_KEYS, SCROLL_SPEEDS
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.menu import Button, Choice, Item, Menu, Slider, stepped, toggle
from livebeat.ui.menus.bindings import Rebinding, binding_names
from livebeat.ui.menus.calibration import CalibrationScene
from livebeat.ui.menus.labels import counted, signed_ms
from livebeat.ui.menus.lane_demo import LaneDemo, staircase
from livebeat.ui.menus.page import MARGIN, TAB, Page, Shortcut, Trigger, draw_heading, row_shortcuts

Rows = list[tuple[Item, str]]  # each with its explanation
# Saving waits for the disk, and a new device starts a process: neither should follow each step of a held key.
_APPLY_AFTER_SECONDS = 0.4
_OFFSET_RANGE_MS = -200, 500
_CANCEL = Trigger("Esc", pygame.K_ESCAPE, "start")  # B may be wanted for a lane


class SettingsScene(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.sections: dict[str, Callable[[], Rows]] = {
            "Playing": self._playing,
            "Controls": self._controls,
            "Sound": self._sound,
            "Timing": self._timing,
            "Display": self._display,
        }
        self.menu = Menu([], 54, app.tick)
        self.rebinding: Rebinding | None = None
        self._lanes = app.settings.lanes
        self._demo = LaneDemo(app, staircase(self._lanes))
        self._now = 0.0
        self._apply_at: float | None = None
        self._show("Playing")

    def leave(self) -> None:
        self.app.apply_settings()

    def shortcuts(self) -> list[Shortcut]:
        if self.rebinding:
            return [Shortcut(_CANCEL, "Cancel", self._end_rebinding)]
        return [*row_shortcuts(self.menu), Shortcut(TAB, "Next section", lambda: self._turn(1)), *super().shortcuts()]

    def use(self, event: Event) -> bool:
        if self.rebinding:
            return self._rebind(self.rebinding, event)
        if not (event.action and event.kind is Kind.KEY):  # the arrows are for the menu here
            self._demo.handle(event)
        if event.action is Action.PAGE_UP or (TAB.matches(event) and event.mod & pygame.KMOD_SHIFT):
            self._turn(-1)
        elif event.action is Action.PAGE_DOWN:
            self._turn(1)
        else:
            return self.menu.handle(event)
        return True

    def update(self, now: float) -> None:
        self._now = now
        if self._apply_at is not None and now >= self._apply_at:
            self._apply_at = None
            self.app.apply_settings()

    def _rebind(self, rebinding: Rebinding, event: Event) -> bool:
        if _CANCEL.matches(event):
            return False
        taken = rebinding.take(event)
        if rebinding.lane == rebinding.lanes or (not taken and event.action is Action.BACK):
            self._end_rebinding()
        return event.kind is not Kind.CLICK

    def _end_rebinding(self) -> None:
        self.rebinding = None
        self._choose_lanes(self._lanes)

    def _choose_lanes(self, lanes: int) -> None:
        self._lanes = lanes
        self._demo = LaneDemo(self.app, staircase(lanes))
        self._changed()

    def _turn(self, steps: int) -> None:
        self.app.tick()
        self._show(stepped(self.sections, self.section, steps))

    def _show(self, section: str) -> None:
        self.section = section
        self._rows = self.sections[section]()
        self.menu.items, self.menu.index = [item for item, _ in self._rows], 0

    def _changed(self) -> None:
        self._apply_at = self._now + _APPLY_AFTER_SECONDS
        self.app.studio.output.set_volume(self.app.settings.volume)
        self.app.tick()

    def _field(self, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        def change(value: object) -> None:
            setattr(self.app.settings, name, value)
            self._changed()

        return partial(getattr, self.app.settings, name), change

    def _offset(self, name: str) -> tuple[Callable[[], float], Callable[[float], None]]:
        settings, studio = self.app.settings, self.app.studio

        def change(ms: float) -> None:
            settings.set_offsets(
                studio.output.device, settings.offsets_for(studio.output.device)._replace(**{name: ms})
            )
            self._changed()

        return lambda: getattr(settings.offsets_for(studio.output.device), name), change

    def _playing(self) -> Rows:
        return [
            (
                Slider("Scroll speed", *SCROLL_SPEEDS, 0.1, *self._field("scroll_speed"), "{:.1f}×".format),
                "Faster notes are further apart, which makes a dense chart easier to read. The music stays the same.",
            ),
            (
                Choice("Notes move", (False, True), *self._field("scroll_up"), lambda up: "Up" if up else "Down"),
                "Whether notes fall to a line at the bottom, or rise to one at the top.",
            ),
            (toggle("No-fail", *self._field("no_fail")), "With this off, a level ends when the life bar is empty."),
        ]

    def _controls(self) -> Rows:
        def binding(label: str, pad: bool) -> Button:
            return Button(
                label,
                lambda: setattr(self, "rebinding", Rebinding(self.app, self._lanes, pad)),
                lambda: "   ".join(binding_names(self.app, self._lanes, pad)),
            )

        def reset() -> None:
            self.app.settings.keys[self._lanes] = DEFAULT_KEYS[self._lanes]
            self.app.settings.buttons[self._lanes] = DEFAULT_BUTTONS[self._lanes]
            self._choose_lanes(self._lanes)

        lanes = lambda: self._lanes, self._choose_lanes
        return [
            (
                Choice("Layout for", tuple(DEFAULT_KEYS), *lanes, lambda count: counted(count, "lane")),
                "Each number of lanes has its own keys and buttons. Press them to try them.",
            ),
            (binding("Keyboard", False), "A key is bound by its place, so it stays put when the layout changes."),
            (binding("Gamepad", True), "Any face button, direction, shoulder or trigger. Start pauses."),
            (Button("Reset this layout", reset), "Brings back the usual keys and buttons for this number of lanes."),
        ]

    def _sound(self) -> Rows:
        devices = tuple(dict.fromkeys(["", *self.app.studio.output.devices, self.app.settings.device]))
        return [
            (
                Slider("Volume", 0, 1, 0.05, *self._field("volume"), "{:.0%}".format),
                "How loud the music and all other sounds are.",
            ),
            (
                Slider("Effects volume", 0, 1, 0.05, *self._field("effects_volume"), "{:.0%}".format),
                "How loud the menus' clicks and the hit sounds are.",
            ),
            (
                toggle("Hit sounds", *self._field("hit_sounds")),
                "A click on each press. Leave it off with Bluetooth, where it would come late.",
            ),
            (
                Choice("Output device", devices, *self._field("device"), lambda name: name or "System default"),
                "Each device has its own timing offsets.",
            ),
            (
                Choice("Buffer size", BUFFER_SIZES, *self._field("buffer_frames"), "{} frames".format),
                "Raise it if the sound crackles. Notes stay in time at any size.",
            ),
        ]

    def _timing(self) -> Rows:
        return [
            (
                Button("Calibrate", lambda: self.app.push(CalibrationScene(self.app)), "about 30 seconds"),
                "Tap along with a sound and then with a picture, and both offsets are set for this output device.",
            ),
            (
                Slider("Audio offset", *_OFFSET_RANGE_MS, 1, *self._offset("audio_ms"), signed_ms),
                "Raise it if you are judged late when you play by ear.",
            ),
            (
                Slider("Visual offset", *_OFFSET_RANGE_MS, 1, *self._offset("visual_ms"), signed_ms),
                "Raise it if notes meet the line after you hear them.",
            ),
        ]

    def _display(self) -> Rows:
        return [
            (toggle("Full screen", *self._field("full_screen")), "F11 switches it on any screen."),
            (toggle("Reduced motion", *self._field("reduced_motion")), "Stills the background and the effects."),
        ]

    def paint(self, canvas: Canvas, now: float) -> None:
        page, rebinding, output = canvas.page, self.rebinding, self.app.studio.output
        sheet = FRect(page.left + MARGIN, page.top + 160, 760, 486)
        area = canvas.rect.move_to(width=440, left=page.left + 820)
        names, lit = (rebinding.names, {rebinding.lane}) if rebinding else ([], None)
        self._demo.draw(canvas, area, now, names, lit, [sheet])
        draw_heading(canvas, "Settings")
        self._paint_tabs(canvas)
        self.menu.draw(canvas, (sheet.left + 20, sheet.top + 20, sheet.width - 40, 324), now)
        canvas.fill((sheet.left + 40, sheet.bottom - 116, sheet.width - 80, 1), theme.RAISED)
        explanation, color = self._rows[self.menu.index][1], theme.MUTED
        if rebinding:
            kind = "gamepad button" if rebinding.pad else "key"
            explanation, color = f"Press the {kind} for lane {rebinding.lane + 1} of {rebinding.lanes}.", theme.GOLD
        canvas.paragraph(explanation, (sheet.left + 40, sheet.bottom - 98), sheet.width - 80, 16, color, max_lines=2)
        if self.section in ("Sound", "Timing"):
            status = (
                f"Output: {output.device}  ·  {output.latency_ms:.0f} ms of latency"
                if output.device
                else "No sound device"
            )
            canvas.text(status, (sheet.left + 40, sheet.bottom - 38), 13, theme.FAINT, max_width=sheet.width - 80)

    def _paint_tabs(self, canvas: Canvas) -> None:
        for index, name in enumerate(self.sections):
            tab, chosen = FRect(MARGIN + 154 * index, 106, 144, 40).move(canvas.page.topleft), name == self.section
            canvas.panel(tab, theme.ACCENT if chosen else theme.PANEL, None if chosen else theme.LINE, 20, 1)
            canvas.text(name, tab.center, 16, theme.INK if chosen else theme.MUTED, "bold", "center")
            if not self.rebinding:
                self.clickable(tab, partial(self._show, name))
