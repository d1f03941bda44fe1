"""The file behind a jam, which another editor may be writing too."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from livebeat import folders
from livebeat.language.errors import SongError
from livebeat.language.source import Source, read_source
from livebeat.storage.files import Notify, claim_name, fill_claimed, reason, write_whole
from livebeat.storage.songs import digest_of, keep_song

# A change is read once it has stood for this long, as some editors empty a file before they write it.
_SETTLING_SECONDS = 0.03


@dataclass
class _Place:
    path: Path
    text: str  # as we last read or wrote it

    def text_now(self) -> str | None:
        try:
            return read_source(self.path).text
        except SongError:  # gone, perhaps only in the middle of a rename
            return None


class JamFile:
    """Never overwrites a change made outside, nor loses one made inside: where they meet, both are kept."""

    def __init__(self, source: Source, notify: Notify) -> None:
        self._origin = source
        self._notify = notify
        self._saved_text = source.text
        is_ours = source.path is not None and not source.path.resolve().is_relative_to(folders.PATTERNS)
        self._file = _Place(source.path, source.text) if source.path and is_ours else None
        self._listed = self._file and _listed_before(self._file)  # a copy in the song list, of a file that is elsewhere
        self._stamp: tuple[int, ...] = ()
        self._changed_at: float | None = None

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def source(self, text: str) -> Source:
        """The text as a song, with its samples looked for beside the file."""
        path = self.path or self._origin.path
        return Source(text, path.name if path else "jam", path)

    def is_saved(self, text: str) -> bool:
        return text == self._saved_text

    def poll(self, text: str, wall_time: float) -> str | None:
        """The file's new text, if it was saved outside. Unsaved `text` is then put in a file beside it first."""
        if not self._file or not self._has_settled_on_a_change(self._file.path, wall_time):
            return None
        outside = self._file.text_now()
        if outside is None or outside == self._file.text:
            return None
        if text not in (self._saved_text, outside):
            try:
                copy = _write_beside(self._file.path, text)
            except OSError as error:
                self._notify(
                    f"{self._file.path.name} changed outside, but your version cannot be kept: {reason(error)}."
                )
                return None
            self._notify(f"{self._file.path.name} changed outside. Your unsaved version is in {copy.name}.")
        self._file.text = self._saved_text = outside
        return outside

    def save(self, text: str) -> Path | None:
        """Writes the file, and puts the jam in the song list. Says what happened, and returns None if it failed."""
        try:
            self._file = self._saved(self._file, text)
            self._saved_text = text
            if not self._file.path.resolve().is_relative_to(folders.songs().resolve()):
                self._listed = self._saved(self._listed, text)
                with suppress(OSError):  # at worst, the next jam makes another copy
                    write_whole(_note_on(self._file.path), self._listed.path.name)
        except OSError as error:
            self._notify(f"The jam cannot be saved: {reason(error)}.")
            return None
        self._notify(f"Saved as {self._file.path}. It is in the song list.")
        return self._file.path

    def _saved(self, place: _Place | None, text: str) -> _Place:
        if place is None:
            return _Place(keep_song(self.source(text)), text)
        if place.path.exists() and place.text_now() not in (place.text, text):
            self._notify(f"{place.path.name} changed outside, and is left as it is.")
            return _Place(_write_beside(place.path, text), text)
        write_whole(place.path, text)
        return _Place(place.path, text)

    def _has_settled_on_a_change(self, path: Path, wall_time: float) -> bool:
        try:
            status = path.stat()
        except OSError:
            return False
        stamp = status.st_mtime_ns, status.st_size, status.st_ino
        if stamp != self._stamp:
            self._stamp, self._changed_at = stamp, wall_time
        elif self._changed_at is not None and wall_time - self._changed_at >= _SETTLING_SECONDS:
            self._changed_at = None
            return True
        return False


def _note_on(path: Path) -> Path:
    """Holds the name of the file's copy in the song list."""
    return folders.cache() / "copies" / digest_of(str(path.resolve()))


def _listed_before(file: _Place) -> _Place | None:
    """The copy that an earlier jam made, if it is still the same text: any other may be all that is left of a song."""
    try:
        copy = _Place(folders.songs() / _note_on(file.path).read_text("utf-8"), file.text)
    except OSError, ValueError:
        return None
    return copy if copy.text_now() == file.text else None


def _write_beside(path: Path, text: str) -> Path:
    return fill_claimed(claim_name(path.parent, f"{path.stem}-jam", path.suffix), text)
