"""The questions of a jam, which wait for their answer while the music and the typing go on."""

from collections.abc import Callable

from pygame import FRect

from livebeat.audio.samples.places import Place
from livebeat.audio.samples.supply import Wants
from livebeat.language.source import Source
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.downloads import DownloadPrompt
from livebeat.ui.overlays import Dialog


class Offers:
    def __init__(self, app: App, on_samples: Callable[[], object]) -> None:
        self.dialog: Dialog | None = None
        self._app = app
        self._on_samples = on_samples
        self._prompt: DownloadPrompt | None = None
        self._wants = Wants()
        self._asked: set[Place] = set()

    @property
    def is_downloading(self) -> bool:
        return bool(self._prompt and self._prompt.download)

    def offer_back(self, left_over: Source, restore: Callable[[], object]) -> None:
        where = f"Either way it stays in {left_over.path.parent}." if left_over.path else ""
        question = "Your last jam ended without being closed. Bring it back?"
        self.dialog = Dialog(question, where, ("Bring it back", "Not now"), (restore, lambda: None))

    def answer(self, index: int) -> None:
        if dialog := self.dialog:
            self.dialog = None
            dialog.actions[index]()

    def update(self, wants: Wants) -> None:
        """Each file is asked about once."""
        if self._prompt:
            self._prompt.update()
        elif wants is not self._wants:
            self._wants = wants
            if not self._asked.issuperset(wants.places):
                self._asked.update(wants.places)
                self._prompt = DownloadPrompt(self._app, wants, self._finish, self)

    def draw_progress(self, canvas: Canvas, area: FRect) -> None:
        if self._prompt:
            self._prompt.draw(canvas, area)

    def close(self) -> None:
        if self._prompt:
            self._prompt.cancel()

    def _finish(self) -> None:
        self._prompt = None
        self._on_samples()
