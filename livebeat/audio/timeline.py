"""The notes that are waiting to play, by the block in which they start."""

from collections import deque
from collections.abc import Collection, Iterable
from operator import attrgetter

from livebeat.audio.notes import Note

_GRACE_SECONDS = 0.03  # a note that is later than this is worse than none
_REMEMBERED_NOTES = 512


class Timeline:
    def __init__(self, rate: int, block: int, first_frame: int) -> None:
        # Frame 0 starts a block wherever the timeline starts, so that live and offline blocks are the same.
        self.next_block = first_frame // block
        self._block, self._first_frame, self._grace = block, first_frame, _GRACE_SECONDS * rate
        self._waiting: dict[int, list[Note]] = {}
        self._started: deque[Note] = deque(maxlen=_REMEMBERED_NOTES)

    @property
    def is_empty(self) -> bool:
        return not self._waiting

    def add(self, notes: Iterable[Note]) -> int:
        """Gives the number that came late."""
        now, late = self.next_block * self._block, 0
        for note in notes:
            if note.frame < self._first_frame:
                continue
            if note.frame < now:
                late += 1
                if now - note.frame > self._grace:
                    continue
                note = note._replace(frame=now)
            self._waiting.setdefault(note.frame // self._block, []).append(note)
        return late

    def replace(self, frame: int, notes: list[Note], tracks: Collection[str] | None) -> int:
        """Swaps the notes of these tracks from `frame` on. What has already started is not played twice."""
        for number in [number for number in self._waiting if number >= frame // self._block]:
            old = self._waiting.pop(number)
            if kept := [one for one in old if one.frame < frame or not (tracks is None or one.track in tracks)]:
                self._waiting[number] = kept
        now, late = self.next_block * self._block, 0
        if frame < now:
            heard: dict[tuple[int, str], list[object]] = {}
            for one in self._started:
                heard.setdefault((one.frame, one.track), []).append(_sound(one))
            doubles = [one for one in notes if one.frame < now and (one.frame, one.track) in heard]
            late = sum(_sound(one) not in heard[one.frame, one.track] for one in doubles)
            notes = [one for one in notes if one.frame >= now or (one.frame, one.track) not in heard]
        return late + self.add(notes)

    def advance(self) -> list[Note]:
        """The next block's notes, in time order."""
        notes = self._waiting.pop(self.next_block, [])
        self.next_block += 1
        if notes:
            notes.sort(key=attrgetter("frame"))
            self._started += notes
        return notes


def _sound(note: Note) -> object:
    return note.tone, note.routing, note.gain
