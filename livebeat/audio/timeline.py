"""The notes that are waiting to play, by the block in which they start."""

import math
from collections import deque
from collections.abc import Container, Iterable, Iterator
from operator import attrgetter

from livebeat.audio.notes import Note

LOOKAHEAD_SECONDS = 0.25
_GRACE_SECONDS = 0.03  # a note that is later than this is worse than none

_frame = attrgetter("frame")


class _StandIns:
    """Old notes of tracks that an edit left alone. Each plays only if its new twin has not arrived by then."""

    def __init__(self) -> None:
        self._notes: deque[Note] = deque()
        self._played: dict[str, int] = {}  # the last frame, by track
        self._arrived: dict[str, int] = {}

    @property
    def needed(self) -> list[Note]:
        return list(filter(self._is_needed, self._notes))

    def renew(self, notes: Iterable[Note]) -> None:
        self._notes, self._arrived = deque(sorted(notes, key=_frame)), {}

    def admits(self, note: Note) -> bool:
        """Whether this new note is still wanted."""
        if self._notes:
            self._arrived[note.track] = max(note.frame, self._arrived.get(note.track, note.frame))
        return note.frame > self._played.get(note.track, -math.inf)

    def due(self, until_frame: int) -> Iterator[Note]:
        while self._notes and self._notes[0].frame < until_frame:
            if self._is_needed(note := self._notes.popleft()):
                self._played[note.track] = note.frame
                yield note

    def _is_needed(self, note: Note) -> bool:
        return note.frame > self._arrived.get(note.track, -math.inf)


class Timeline:
    def __init__(self, rate: int, block: int, first_frame: int) -> None:
        # Frame 0 starts a block wherever the timeline starts, so that live and offline blocks are the same.
        self.next_block = first_frame // block
        self._block, self._first_frame, self._grace = block, first_frame, _GRACE_SECONDS * rate
        self._waiting: dict[int, list[Note]] = {}
        self._stand_ins = _StandIns()
        self._lookahead_blocks = round(LOOKAHEAD_SECONDS * rate / block)
        # The notes before the horizon's block that `upcoming` has yet to give.
        self._horizon, self._soon = self.next_block, deque[Note]()

    @property
    def is_empty(self) -> bool:
        return not self._waiting

    def add(self, notes: Iterable[Note]) -> int:
        """Gives the number that came late."""
        now, late = self.next_block * self._block, 0
        for note in notes:
            if note.frame < self._first_frame or not self._stand_ins.admits(note):
                continue
            if note.frame < now:
                late += 1
                if now - note.frame > self._grace:
                    continue
                note = note._replace(frame=now)
            self._waiting.setdefault(note.frame // self._block, []).append(note)
            if note.frame // self._block < self._horizon:
                self._soon.append(note)
        return late

    def clear_from(self, frame: int, unedited: Container[str] = ()) -> int:
        """Drops the notes from `frame` on, or from the first frame that is still open, and gives that frame.

        Notes that are added later for a time that had already passed are ignored, so that none is played twice.
        The notes of `unedited` tracks stay as stand-ins, in case the new ones are slow to come.
        """
        now = self.next_block * self._block
        frame, self._first_frame = max(frame, now), max(self._first_frame, now)
        first = frame // self._block
        notes = [note for number in [*self._waiting] if number >= first for note in self._waiting.pop(number)]
        notes += self._stand_ins.needed
        for note in notes:
            if note.frame < frame:
                self._waiting.setdefault(note.frame // self._block, []).append(note)
        self._stand_ins.renew(note for note in notes if note.frame >= frame and note.track in unedited)
        self._soon = deque(note for note in self._soon if note.frame < frame)
        return frame

    def upcoming(self) -> Iterator[Note]:
        """The notes that start within LOOKAHEAD_SECONDS, but for those that an earlier call has given."""
        first, self._horizon = max(self._horizon, self.next_block), self.next_block + self._lookahead_blocks
        for number in range(first, self._horizon):
            self._soon += self._waiting.get(number, ())
        while self._soon:
            note = self._soon.popleft()
            if note.frame // self._block >= self.next_block:
                yield note

    def advance(self) -> list[Note]:
        """The next block's notes, in time order."""
        notes = self._waiting.pop(self.next_block, [])
        self.next_block += 1
        notes += self._stand_ins.due(self.next_block * self._block)
        return sorted(notes, key=_frame) if notes else notes
