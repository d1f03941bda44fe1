"""Who is playing the lanes of a jam: someone at the keys, someone on a gamepad, both, or nobody."""

from livebeat.chart.notes import Difficulty
from livebeat.rules.score import Score
from livebeat.stage.jam import Jam
from livebeat.ui.app import App
from livebeat.ui.controls import Controls
from livebeat.ui.input import Event, Kind
from livebeat.ui.menu import stepped
from livebeat.ui.menus.bindings import binding_names
from livebeat.ui.views.lanes import SECONDS_IN_VIEW

_PAD_IDLE_SECONDS = 20.0  # after which it has been put down


class Players:
    """Notes are charted only while someone is there to hit them, so nobody is judged for typing or looking away."""

    def __init__(self, app: App, jam: Jam) -> None:
        self.keys_play = False  # whether the keyboard plays the lanes, and does not type
        self.lanes = app.settings.lanes
        self.controls = Controls(app, self.lanes)
        self.score = Score()  # goes on from one turn at the lanes to the next
        self.held_keys: set[int] = set()  # scancodes that went down on a lane and have not come up
        self._app, self._jam = app, jam
        self._present: set[Kind] = set()
        self._pad_at = 0.0
        jam.visible_seconds = SECONDS_IN_VIEW / app.settings.scroll_speed

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(self._app.settings.difficulty)

    @property
    def on_pad(self) -> bool:
        return Kind.PAD in self._present

    @property
    def shows_lanes(self) -> bool:
        return self.keys_play or self.on_pad

    @property
    def names(self) -> list[str]:
        """Of the lanes' keys. While one person types, the other's buttons stay named."""
        return self.controls.names if self.keys_play else binding_names(self._app, self.lanes, pad=True)

    def switch_keys(self) -> None:
        self.keys_play = not self.keys_play
        self._set_present(Kind.KEY, self.keys_play)

    def step_difficulty(self) -> None:
        self._app.settings.difficulty = stepped(Difficulty, self.difficulty, 1).value
        if along := self._jam.along:
            along.charter.difficulty = self.difficulty

    def handle(self, event: Event) -> bool:
        """Returns whether the event was the lanes' alone."""
        if event.kind in (Kind.FOCUS_LOST, Kind.PAD_LOST):
            self._set_present(Kind.KEY if event.kind is Kind.FOCUS_LOST else Kind.PAD, False)
            return False
        if event.kind is Kind.PAD:
            if event.button == "back" and event.down and not (event.repeat or self.on_pad):
                return False  # the way out, for someone who has only a gamepad
            self._handle_pad(event)
            return True
        if event.kind is not Kind.KEY or not self.controls.binds(event):
            return False
        if event.scancode in self.held_keys:
            if not event.down:
                self.held_keys.remove(event.scancode)
        elif self.keys_play and event.down and not event.command:
            self.held_keys.add(event.scancode)
            self._set_present(Kind.KEY, True)
        else:
            return False
        self._press(event)
        return True

    def update(self, now: float) -> None:
        if self.on_pad and now - self._pad_at > _PAD_IDLE_SECONDS:
            self._set_present(Kind.PAD, False)
        self._follow()

    def _handle_pad(self, event: Event) -> None:
        if event.down and not event.repeat:
            self._pad_at = event.time
            if event.button == "back":
                self.step_difficulty()
            elif event.button == "start" or self.controls.binds(event):
                self._set_present(Kind.PAD, event.button != "start" or not self.on_pad)
        self._press(event)

    def _press(self, event: Event) -> None:
        for key, down in self.controls.changes(event):
            self._jam.key(key, down, event.time)

    def _set_present(self, device: Kind, present: bool) -> None:
        self._present = self._present | {device} if present else self._present - {device}
        self._follow()

    def _follow(self) -> None:
        """Also after a stop, which sends everyone away."""
        jam = self._jam
        if self._present and not jam.along:
            jam.join(self.difficulty, self.lanes, self.score)
        elif jam.along and not self._present:
            jam.leave()
