"""From keys and gamepad buttons to the keys of a mode, which for a highway are its lanes."""

import pygame

from livebeat.ui.app import App
from livebeat.ui.input import Event, Kind
from livebeat.ui.key_names import button_name

_ARROWS = (pygame.KSCAN_LEFT, pygame.KSCAN_DOWN, pygame.KSCAN_UP, pygame.KSCAN_RIGHT)
_MOUSE = "mouse"


class Controls:
    def __init__(self, app: App, count: int) -> None:
        self._app = app
        self.scancodes = app.settings.keys[count]
        self._buttons = app.settings.buttons[count]
        arrows = _ARROWS if count == len(_ARROWS) else ()
        bindings: tuple[tuple[int | str, ...], ...] = arrows, self.scancodes, self._buttons
        self._keys = {code: key for codes in bindings for key, code in enumerate(codes)}
        self._held: set[int | str] = set()

    @property
    def names(self) -> list[str]:
        """For the device in use."""
        return list(map(button_name, self._buttons) if self._app.uses_pad else map(self._app.key_name, self.scancodes))

    def binds(self, event: Event) -> bool:
        return event.kind in (Kind.KEY, Kind.PAD) and (event.button or event.scancode) in self._keys

    def changes(self, event: Event) -> list[tuple[int, bool]]:
        """Each key that the event puts down or lets up. Two controls of one key can alternate on it."""
        code = event.button or event.scancode
        if not self.binds(event) or event.repeat or event.down == (code in self._held):
            return []
        return self._toggle(code)

    def clicks(self, event: Event, key: int | None) -> list[tuple[int, bool]]:
        """The same for the mouse, which is over this key or none."""
        if event.kind is not Kind.CLICK or event.down == (_MOUSE in self._held):
            return []
        if event.down:
            if key is None:
                return []
            self._keys[_MOUSE] = key
        return self._toggle(_MOUSE)

    def _toggle(self, code: int | str) -> list[tuple[int, bool]]:
        key = self._keys[code]
        self._held ^= {code}
        shared = any(self._keys[other] == key for other in self._held - {code})
        if code in self._held:
            return [(key, False), (key, True)] if shared else [(key, True)]
        return [] if shared else [(key, False)]
