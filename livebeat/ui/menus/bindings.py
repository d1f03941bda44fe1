"""The player's keys and gamepad buttons, as the menus name and change them."""

from livebeat.storage.settings import LANE_BUTTONS
from livebeat.ui.app import App
from livebeat.ui.input import Event, Kind
from livebeat.ui.key_names import button_name


def binding_names(app: App, lanes: int, pad: bool) -> list[str]:
    if pad:
        return [button_name(button) for button in app.settings.buttons[lanes]]
    return [app.key_name(scancode) for scancode in app.settings.keys[lanes]]


class Rebinding:
    """Takes one press for each lane, from left to right. Nothing changes until the last."""

    def __init__(self, app: App, lanes: int, pad: bool) -> None:
        self._app = app
        self.lanes = lanes
        self.pad = pad
        self._presses: dict[str | int, Event] = {}

    @property
    def lane(self) -> int:
        """The one that is asked for."""
        return len(self._presses)

    @property
    def names(self) -> list[str]:
        presses = self._presses.values()
        taken = [button_name(press.button) if self.pad else self._app.key_name(press.scancode) for press in presses]
        return taken + ["?"] * (self.lanes - self.lane)

    def take(self, event: Event) -> bool:
        """Returns whether the event was a press that could stand for a lane."""
        fits = event.button in LANE_BUTTONS if self.pad else event.kind is Kind.KEY and event.scancode > 0
        if not (fits and event.down and not event.repeat):
            return False
        self._presses[event.button or event.scancode] = event
        if self.lane == self.lanes and self.pad:
            self._app.settings.buttons[self.lanes] = tuple(press.button for press in self._presses.values())
        elif self.lane == self.lanes:
            self._app.settings.keys[self.lanes] = tuple(press.scancode for press in self._presses.values())
        return True
