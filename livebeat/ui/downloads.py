"""Asking whether a song may download its samples, and showing how that goes."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol

from pygame import FRect

from livebeat.audio.samples.supply import Wants
from livebeat.stage.downloads import Download
from livebeat.stage.level import Level
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.loading import draw_waiting
from livebeat.ui.menus.page import BACK, CONFIRM, Page, Shortcut
from livebeat.ui.overlays import Dialog
from livebeat.ui.scene import Scene

_HOST_LINES = 5  # of the eight that a dialog shows; a host that does not fit waits for the next question
_LINE_CHARACTERS = 30  # even the widest letters fit


class Desk(Protocol):
    """Where a question is put: the app, whose dialog takes all input, or a scene with a gentler way."""

    dialog: Dialog | None


class DownloadPrompt:
    """Call `update` every frame. `on_done` is called once, whether or not anything was downloaded."""

    def __init__(self, app: App, wants: Wants, on_done: Callable[[], object], desk: Desk | None = None) -> None:
        self.download: Download | None = None
        self._app = app
        self._desk = desk or app
        self._wants = wants
        self._on_done = on_done
        self._agreed: list[str] = []
        self._unasked = wants.hosts

    def update(self) -> None:
        if self.download and self.download.done.done():
            outcome, self.download = self.download.done.result(), None
            self._unasked = outcome.further_hosts
            if outcome.trouble:
                self._app.warn(f"Not all samples arrived: {outcome.trouble}.")
            if not self._unasked:
                self._on_done()
        if self._unasked and not self._desk.dialog:
            self._ask()

    def cancel(self) -> None:
        if self.download:
            self.download.cancel()

    def draw(self, canvas: Canvas, area: FRect) -> None:
        """A bar at the top of `area` and two lines under it, 56 units in all, while a download runs."""
        if not self.download:
            return
        progress = self.download.progress
        canvas.pill((area.left, area.top, area.width, 8), theme.LINE)
        canvas.pill((area.left, area.top, max(8, area.width * progress.share), 8), theme.ACCENT)
        canvas.text(str(progress), (area.centerx, area.top + 27), 16, theme.TEXT, "bold", "center", area.width)
        hosts = f"from {', '.join(self._agreed)}"
        canvas.text(hosts, (area.centerx, area.top + 49), 14, theme.MUTED, anchor="center", max_width=area.width)

    def _ask(self) -> None:
        shown, lines = [], 0
        for host in self._unasked:
            if (lines := lines + 1 + len(host) // _LINE_CHARACTERS) <= _HOST_LINES:
                shown.append(host)
        self._unasked = ()

        def agree() -> None:
            self._agreed += shown
            self.download = Download(self._wants, self._agreed)

        question = "Download more samples from" if self._agreed else "Download this song's samples from"
        detail = "\n".join([*shown, "", "They are kept, so the song then plays offline."])
        # The answer in hand is no, so that an Enter that was meant for something else agrees to nothing.
        self._desk.dialog = Dialog(f"{question}…", detail, ("Download", "Use stand-ins"), (agree, self._on_done), 1)


def with_samples(app: App, level: Level, then: Callable[[Level], Scene]) -> Scene:
    """The scene for a level, by way of the question if the level wants a download."""
    return DownloadScene(app, level, then) if level.wants else then(level)


class DownloadScene(Page):
    def __init__(self, app: App, level: Level, then: Callable[[Level], Scene]) -> None:
        super().__init__(app)
        self.prompt = DownloadPrompt(app, level.wants, self._reload)
        self._level = level
        self._then = then
        self._loading: Future[Level] | None = None

    def shortcuts(self) -> list[Shortcut]:
        waiting = [Shortcut(CONFIRM, "Play now, with stand-ins", self._reload)] if self._is_downloading else []
        return [] if self.app.dialog else [*waiting, Shortcut(BACK, "Cancel", self._give_up)]

    @property
    def _is_downloading(self) -> bool:
        return bool(self.prompt.download) and not self._loading

    def update(self, now: float) -> None:
        if not self._loading:
            self.prompt.update()
        elif self._loading.done():
            if error := self._loading.exception():
                self.app.warn(f"The samples could not be loaded: {error}.")
            self.app.replace(self._then(self._level if error else self._loading.result()))

    def paint(self, canvas: Canvas, now: float) -> None:
        title = "" if self.app.dialog else self._level.schedule.title
        draw_waiting(self.app, canvas, now, title, "Loading the samples…" if self._loading else "")
        if self._is_downloading:
            self.prompt.draw(canvas, FRect(canvas.rect.centerx - 240, canvas.rect.centery + 36, 480, 56))

    def _reload(self) -> None:
        """A download that is still running goes on, for the next play."""
        level = self._level
        self._loading = self.app.studio.load(level.source, level.cycles, level.lanes, level.tracks, level.mode)

    def _give_up(self) -> None:
        self.prompt.cancel()
        self.app.pop()
