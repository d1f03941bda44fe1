"""A section of endless lanes: making one, which is the song worker's job, and packing it for a replay."""

import base64
import json
import zlib
from typing import NamedTuple

from livebeat.chart.live import LiveCharter
from livebeat.chart.notes import Difficulty, Note
from livebeat.compose.endless import section
from livebeat.language.source import Source
from livebeat.schedule.cue import Cue
from livebeat.schedule.level import Schedule, Timeline
from livebeat.schedule.tempo import Tempo, TempoChange
from livebeat.stage.preparation import prepare_song

_SECTIONS_PER_DIFFICULTY = 8


class Sheet(NamedTuple):
    """All that a section is judged by, whatever becomes of the composer and the charter. It begins at sample 0."""

    text: str
    cps: float
    cycles: int
    notes: list[Note]
    difficulty: Difficulty

    def pack(self) -> str:
        return base64.b64encode(zlib.compress(json.dumps(self).encode())).decode()

    @classmethod
    def unpack(cls, packed: str) -> Sheet:
        text, cps, cycles, notes, difficulty = json.loads(zlib.decompress(base64.b64decode(packed)))
        return cls(text, cps, cycles, list(map(Note._make, notes)), Difficulty(difficulty))


class Writer:
    """Charts one section after another. It goes to the worker by value and comes back, so a lost job loses nothing."""

    def __init__(self, seed: int, difficulty: Difficulty, lanes: int) -> None:
        self.seed = seed
        self.index = 0  # of the next section
        self._difficulties = list(Difficulty)[list(Difficulty).index(difficulty) :]
        self._charter = LiveCharter(difficulty, lanes)
        self._sample = self._cycle = 0  # as if no section had ever been repeated

    def chart(self, text: str, music: Schedule) -> Sheet:
        begin, cps, cycles = self._sample, music.tempo.cps_at(0), int(music.cycles)
        tempo = Tempo(cps)
        tempo.changes[0] = TempoChange(self._cycle, begin, cps)
        self._charter.difficulty = self._difficulties[: self.index // _SECTIONS_PER_DIFFICULTY + 1][-1]
        cues, end = shifted_cues(music.cues, begin, self._cycle), begin + music.end_sample
        notes = self._charter.extend(cues, begin, end, Timeline(tempo, music.grid))
        self.index, self._sample, self._cycle = self.index + 1, end, self._cycle + cycles
        return Sheet(text, cps, cycles, [shifted_note(note, -begin) for note in notes], self._charter.difficulty)


def section_source(text: str) -> Source:
    return Source(text, "<endless>")


def music_of(text: str) -> Schedule:
    """With its instruments ready to play."""
    return prepare_song(section_source(text))[0]


def write_next(writer: Writer) -> tuple[Writer, Sheet, Schedule]:
    text = section(writer.seed, writer.index)
    music = music_of(text)
    return writer, writer.chart(text, music), music


def shifted_cues(cues: list[Cue], samples: int, cycles: int) -> list[Cue]:
    return [
        Cue(sample + samples, end + samples, track, voice, cycle + cycles, locations)
        for sample, end, track, voice, cycle, locations in cues
    ]


def shifted_note(note: Note, samples: int) -> Note:
    end_sample = None if note.end_sample is None else note.end_sample + samples
    return note._replace(sample=note.sample + samples, end_sample=end_sample)
