"""A play as its inputs in song time. Judging them again gives the same score."""

import struct
from collections.abc import Iterable, Iterator

from livebeat.rules.base import Rules
from livebeat.rules.judging import Input
from livebeat.rules.spool import Spool

# The stored form is a run of these records: sample, key, down. It is part of the scores database's format.
_RECORD = struct.Struct("<qB?")


class Replay:
    def __init__(self, stored: bytes = b"") -> None:
        self._records = Spool(stored)

    @classmethod
    def of(cls, inputs: Iterable[Input]) -> Replay:
        return cls(b"".join(_RECORD.pack(*each) for each in inputs))

    def append(self, key_input: Input) -> None:
        self._records.append(_RECORD.pack(*key_input))

    def __bytes__(self) -> bytes:
        return bytes(self._records)

    def __iter__(self) -> Iterator[Input]:
        return map(Input._make, _RECORD.iter_unpack(bytes(self)))

    def judge(self, rules: Rules, end_sample: int) -> None:
        """Plays all of it into fresh rules, up to where the play ended."""
        for key_input in self:
            rules.feed(key_input)
        rules.advance(end_sample)
