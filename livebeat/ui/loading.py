"""What shows while a song named on the command line is worked out."""

from collections.abc import Callable
from concurrent.futures import Future

from livebeat.stage.level import Level
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.scene import Scene


class LoadingScene(Scene):
    def __init__(self, app: App, title: str, loading: Future[Level], then: Callable[[Level], Scene]) -> None:
        super().__init__(app)
        self._title = title
        self._loading = loading
        self._then = then

    def update(self, now: float) -> None:
        """Raises what the load raised, which ends the game: the command line tells of it."""
        if self._loading.done():
            self.app.replace(self._then(self._loading.result()))

    def draw(self, canvas: Canvas, now: float) -> None:
        draw_waiting(self.app, canvas, now, self._title, "Tuning the instruments…")


def draw_waiting(app: App, canvas: Canvas, now: float, title: str, words: str) -> None:
    """Covers the canvas."""
    x, y = center = canvas.rect.center
    app.draw_backdrop(canvas, now, center=center)
    canvas.text(title, (x, y - 14), 44, theme.TEXT, "black", "center", 1000)
    canvas.text(words, (x, y + 34), 16, theme.MUTED, anchor="center")
