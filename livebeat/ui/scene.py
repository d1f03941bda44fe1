"""What the app asks of a screen."""

from typing import TYPE_CHECKING

from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Action, Event

if TYPE_CHECKING:
    from livebeat.ui.app import App


class Scene:
    """Only the top scene of the stack is called, always on the drawing thread. `now` is time.perf_counter()."""

    # While true, the scene gets Kind.TEXT events. Off otherwise, so that no input method swallows a lane's key.
    takes_text = False
    shows_pointer = True
    toast_width = 320  # of its text

    def __init__(self, app: App) -> None:
        self.app = app

    def enter(self) -> None:
        """It has come to the top: it was pushed, or what covered it was popped."""

    def leave(self) -> None:
        """It is no longer on top: it was covered or removed, or the window is closing."""

    def close(self) -> None:
        """It has left the stack for good."""

    def handle(self, event: Event) -> bool:
        """Returns whether the event was used. By default, Back pops the scene."""
        if event.action is Action.BACK:
            self.app.pop()
        return event.action is Action.BACK

    def toast_corner(self, canvas: Canvas) -> tuple[float, float] | None:
        """The bottom right of the toasts, if they would hide something in their usual place."""
        return None

    def update(self, now: float) -> None:
        """Called once a frame, after the events."""

    def draw(self, canvas: Canvas, now: float) -> None:
        """Covers the whole canvas."""
        raise NotImplementedError
