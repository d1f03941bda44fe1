"""The other processes of a running game: the audio output and the song workers."""

from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from fractions import Fraction
from typing import Any

from livebeat.audio.output import AudioOutput
from livebeat.language.source import Source, source_from_text
from livebeat.stage.facts import check_audible
from livebeat.stage.level import Level, load_level
from livebeat.stage.preview import Preview
from livebeat.stage.worker import Worker

_KEPT_LEVELS = 3


class Studio:
    """Nothing here blocks. Call `update` every frame and `close` at the end."""

    def __init__(self, device: str | None = None, buffer_frames: int = 256) -> None:
        self.output = AudioOutput(device or None, buffer_frames)
        self.worker = Worker(niceness=5)
        self.previewing: Preview | None = None
        self._background = Worker(niceness=10)  # at 19 a busy machine would starve it
        self._levels: OrderedDict[object, Future[Level]] = OrderedDict()
        self.worker.submit(_warm_up)

    def load(
        self,
        source: Source,
        cycles: float | Fraction | None = None,
        lanes: int = 4,
        tracks: tuple[str, ...] = (),
        mode: str = "lanes",
    ) -> Future[Level]:
        """The future may raise SongError or WorkerError. A load that is still waiting gives way to this one."""
        key = source, cycles, lanes, tracks, mode
        for other, future in list(self._levels.items()):
            if (other != key and future.cancel()) or future.cancelled() or (future.done() and _is_useless(future)):
                del self._levels[other]
        if key not in self._levels:
            self._levels[key] = self.worker.submit(_load_playable, *key)
        self._levels.move_to_end(key)
        if len(self._levels) > _KEPT_LEVELS:
            self._levels.popitem(last=False)
        return self._levels[key]

    def background[T](self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """For work that nobody is waiting for. It has a process of its own, at a low priority."""
        return self._background.submit(function, *arguments)

    def preview(self, level: Level) -> Preview:
        self.previewing = Preview(self.output, level)
        return self.previewing

    def stop_preview(self) -> None:
        if self.previewing:
            self.previewing = None
            self.output.stop()

    def update(self, wall_time: float) -> None:
        self.output.poll()
        if self.previewing:
            self.previewing.update(wall_time)

    def use_device(self, device: str | None, buffer_frames: int) -> None:
        self.stop_preview()
        self.output.close()
        self.output = AudioOutput(device or None, buffer_frames)

    def close(self) -> None:
        self.worker.close()
        self._background.close()
        self.output.close()


def _load_playable(source: Source, *choices: Any) -> Level:
    level = load_level(source, *choices)
    check_audible(source, level.schedule)
    return level


def _is_useless(loaded: Future[Level]) -> bool:
    return loaded.exception() is not None or loaded.result().stamps.are_stale


def _warm_up() -> None:
    """Pays for the imports and the parsers while the first screen is up."""
    load_level(source_from_text('s("bd")'), cycles=1)
