"""The notes that are waiting to play, by the block in which they start."""

from collections import deque
from collections.abc import Iterable, Iterator
from operator import attrgetter

from livebeat.audio.notes import Note

LOOKAHEAD_SECONDS = 0.25
_GRACE_SECONDS = 0.03  # a note that is later than this is worse than none


class Timeline:
    def __init__(self, rate: int, block: int, first_frame: int) -> None:
        # Frame 0 starts a block wherever the timeline starts, so that live and offline blocks are the same.
        self.next_block = first_frame // block
        self._block, self._first_frame, self._grace = block, first_frame, _GRACE_SECONDS * rate
        self._waiting: dict[int, list[Note]] = {}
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
            if note.frame < self._first_frame:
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

    def clear_from(self, frame: int) -> int:
        """Drops the notes from `frame` on, or from the first frame that is still open, and gives that frame.

        Notes that are added later for a time that had already passed are ignored, so that none is played twice.
        """
        now = self.next_block * self._block
        frame, self._first_frame = max(frame, now), max(self._first_frame, now)
        for number in [number for number in self._waiting if number >= frame // self._block]:
            if kept := [note for note in self._waiting.pop(number) if note.frame < frame]:
                self._waiting[number] = kept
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
        return sorted(notes, key=attrgetter("frame")) if notes else notes
