"""What the player did, as scenes see it: stamped, in layout units, and with its meaning in a menu."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import pygame


class Kind(Enum):
    KEY = auto()
    PAD = auto()
    CLICK = auto()
    POINT = auto()
    WHEEL = auto()
    TEXT = auto()
    DROP = auto()
    FOCUS_LOST = auto()
    PAD_LOST = auto()


class Action(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    HOME = auto()
    END = auto()
    CONFIRM = auto()
    BACK = auto()


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    time: float = 0.0  # time.perf_counter() when it reached the process
    down: bool = True  # False when a key, pad button or mouse button comes up
    action: Action | None = None  # only on the way down
    repeat: bool = False  # made by holding a key or a direction
    scancode: int = 0  # the key's place on the keyboard
    key: int = 0  # its pygame.K_ code in the layout
    mod: int = 0
    button: str = ""  # of a gamepad: "a", "left", "lb", "lt", "start", "stick_up"...
    pos: tuple[float, float] = (0, 0)
    wheel: int = 0  # notches; away from the user is positive
    text: str = ""  # what was typed, or the path that was dropped

    @property
    def command(self) -> bool:
        """Whether Ctrl or Cmd is held. On Windows, Ctrl with Alt stands for AltGr, and types a character."""
        return bool(self.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not self.mod & pygame.KMOD_ALT

    def pressed(self, key: int) -> bool:
        """Whether this is a fresh press of a pygame.K_ key."""
        return self.kind is Kind.KEY and self.down and not self.repeat and self.key == key


_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_BACK: "back",
}
# An axis pushed far enough one way is a button.
_AXES = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: {1: "lt"},
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: {1: "rt"},
    pygame.CONTROLLER_AXIS_LEFTX: {-1: "stick_left", 1: "stick_right"},
    pygame.CONTROLLER_AXIS_LEFTY: {-1: "stick_up", 1: "stick_down"},
}
_AXIS_PRESS, _AXIS_RELEASE = 16_000, 11_000  # of 32,767; apart, so that a trembling stick presses once

_KEY_ACTIONS = {
    pygame.K_UP: Action.UP,
    pygame.K_DOWN: Action.DOWN,
    pygame.K_LEFT: Action.LEFT,
    pygame.K_RIGHT: Action.RIGHT,
    pygame.K_PAGEUP: Action.PAGE_UP,
    pygame.K_PAGEDOWN: Action.PAGE_DOWN,
    pygame.K_HOME: Action.HOME,
    pygame.K_END: Action.END,
    pygame.K_RETURN: Action.CONFIRM,
    pygame.K_KP_ENTER: Action.CONFIRM,
    pygame.K_ESCAPE: Action.BACK,
}
_PAD_ACTIONS = {
    **{prefix + way: Action[way.upper()] for prefix in ("", "stick_") for way in ("up", "down", "left", "right")},
    "lb": Action.PAGE_UP,
    "rb": Action.PAGE_DOWN,
    "a": Action.CONFIRM,
    "start": Action.CONFIRM,
    "b": Action.BACK,
}
_LOSSES = {pygame.WINDOWFOCUSLOST: Kind.FOCUS_LOST, pygame.CONTROLLERDEVICEREMOVED: Kind.PAD_LOST}
_REPEAT_DELAY_SECONDS, _REPEAT_SECONDS = 0.35, 0.045

Stamped = tuple[float, pygame.event.Event]


class Translator:
    """Turns pygame's events into ours, and repeats the key or direction that is held."""

    def __init__(self) -> None:
        self._held: Event | None = None  # its time is that of its next repeat
        self._pushed: set[tuple[int, str]] = set()
        self._pointer = (0.0, 0.0)

    def translate(self, batch: list[Stamped], scale: float, now: float) -> Iterator[Event]:
        """`scale` is window coordinates in a layout unit."""
        # SDL lets go of all keys just before it reports lost focus or a lost pad. A game must hear of the loss first.
        for time, raw in sorted(batch, key=lambda stamped: (stamped[0], stamped[1].type not in _LOSSES)):
            for event in self._events(time, raw, scale):
                self._track(event)
                yield event
        if self._held and now >= self._held.time:
            due, self._held = self._held, replace(self._held, time=now + _REPEAT_SECONDS)
            yield due

    def _track(self, event: Event) -> None:
        if event.kind in (Kind.KEY, Kind.PAD) and event.down:
            repeats = event.action not in (Action.CONFIRM, Action.BACK)
            self._held = replace(event, time=event.time + _REPEAT_DELAY_SECONDS, repeat=True) if repeats else None
        elif self._held and (
            event.kind in _LOSSES.values()
            or (event.kind, event.scancode, event.button) == (self._held.kind, self._held.scancode, self._held.button)
        ):
            self._held = None

    def _events(self, time: float, raw: pygame.event.Event, scale: float) -> Iterator[Event]:
        if hasattr(raw, "pos"):
            self._pointer = raw.pos[0] / scale, raw.pos[1] / scale
        match raw.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                down = raw.type == pygame.KEYDOWN
                action = _KEY_ACTIONS.get(raw.key) if down else None
                yield Event(Kind.KEY, time, down, action, scancode=raw.scancode, key=raw.key, mod=raw.mod)
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP if raw.button in _BUTTONS:
                yield _pad_event(time, _BUTTONS[raw.button], raw.type == pygame.CONTROLLERBUTTONDOWN)
            case pygame.CONTROLLERAXISMOTION:
                for sign, button in _AXES.get(raw.axis, {}).items():
                    was_down = (raw.instance_id, button) in self._pushed
                    if was_down != (sign * raw.value > (_AXIS_RELEASE if was_down else _AXIS_PRESS)):
                        self._pushed ^= {(raw.instance_id, button)}
                        yield _pad_event(time, button, not was_down)
            case kind if kind in _LOSSES:
                yield Event(_LOSSES[kind], time)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if raw.button == pygame.BUTTON_LEFT:
                yield Event(Kind.CLICK, time, raw.type == pygame.MOUSEBUTTONDOWN, pos=self._pointer)
            case pygame.MOUSEBUTTONDOWN if raw.button in (pygame.BUTTON_RIGHT, pygame.BUTTON_X1):
                yield Event(Kind.POINT, time, action=Action.BACK, pos=self._pointer)
            case pygame.MOUSEMOTION:
                yield Event(Kind.POINT, time, pos=self._pointer)
            case pygame.MOUSEWHEEL:
                # SDL adds a touchpad's fractions up in y. pygame drops the events between, and their precise_y.
                yield Event(Kind.WHEEL, time, wheel=raw.y, pos=self._pointer)
            case pygame.TEXTINPUT:
                yield Event(Kind.TEXT, time, text=raw.text)
            case pygame.DROPFILE:
                yield Event(Kind.DROP, time, text=raw.file)


def _pad_event(time: float, button: str, down: bool) -> Event:
    return Event(Kind.PAD, time, down, _PAD_ACTIONS.get(button) if down else None, button=button)
