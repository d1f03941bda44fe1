"""The song in hand: it is read, loaded and previewed while the screen goes on drawing."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from pygame import FRect

from livebeat.language.source import Source
from livebeat.schedule.cue import Cue
from livebeat.stage.level import Level
from livebeat.stage.studio import Studio
from livebeat.storage.songs import Heading, heading_of
from livebeat.ui.canvas import Canvas
from livebeat.ui.code_panel import CodePanel

_READER = ThreadPoolExecutor(2, "song-reader")  # a disk may be slow, and the song worker busy with the last song


class Audition:
    def __init__(
        self, studio: Studio, read: Callable[[], Source], lanes: int, begin_at: float = 0, mode: str = "lanes"
    ) -> None:
        """Nothing happens until the wall time `begin_at`, so that a song that is only scrolled past costs nothing."""
        self.source: Source | None = None
        self.heading: Heading | None = None
        self.level: Level | None = None
        self.error: BaseException | None = None
        self.lanes = lanes
        self.mode = mode
        self.tracks: tuple[str, ...] = ()
        self.parts: list[tuple[str, ...]] = [()]  # what `tracks` may be; it grows when the level is loaded
        self.begin_at = begin_at
        self._studio = studio
        self._read = read
        self._reading: Future[tuple[Source, Heading, CodePanel]] | None = None
        self._loading: Future[Level] | None = None
        self._code: CodePanel | None = None
        self._cues: list[Cue] = []  # shared with the code panel

    @property
    def ready(self) -> Level | None:
        """The level, once it has the lanes, tracks and mode that were last asked for."""
        level, wanted = self.level, (self.lanes, self.tracks, self.mode)
        return level if level and (level.lanes, level.tracks, level.mode) == wanted else None

    @property
    def sample(self) -> float | None:
        """Where its preview is, if that is playing."""
        preview = self._studio.previewing
        return preview.sample if preview and preview.level.source == self.source else None

    def choose(self, lanes: int, tracks: tuple[str, ...], mode: str) -> None:
        self.lanes, self.tracks, self.mode, self._loading, self.error = lanes, tracks, mode, None, None

    def take_up_samples(self) -> None:
        if self.level and self.level.stamps.are_stale:
            self.level = self._loading = None

    def update(self, now: float) -> None:
        if self.error or self.ready or now < self.begin_at:
            return
        self._reading = self._reading or _READER.submit(self._open)
        if not self._reading.done():
            return
        if error := self._reading.exception():
            self.error = error
            return
        self.source, self.heading, self._code = self._reading.result()
        if self._loading is None or self._loading.cancelled():
            self._loading = self._studio.load(self.source, lanes=self.lanes, tracks=self.tracks, mode=self.mode)
        if not self._loading.done():
            return
        self.error = self._loading.exception()
        self.level = None if self.error else self._loading.result()
        if self.level:
            self._cues[:] = self.level.schedule.cues
            self.parts[1:] = [(track,) for track in self.level.schedule.tracks]

    def keep_playing(self) -> None:
        """Makes this song the one that is heard, as soon as it can be."""
        if self.level and self.sample is None:
            self._studio.preview(self.level)
        elif self.error or (self.source and self.sample is None):
            self._studio.stop_preview()

    def draw_code(self, canvas: Canvas, area: FRect, still: bool) -> None:
        if self._code:
            self._code.draw(canvas, area, -1 if self.sample is None else self.sample, still)

    def _open(self) -> tuple[Source, Heading, CodePanel]:
        source = self._read()
        return source, heading_of(source), CodePanel(source.text, self._cues)
