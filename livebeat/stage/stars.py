"""The course of Stars: the song rearranged into rounds of call, count and response."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from livebeat.chart.notes import Note
from livebeat.chart.stars import COUNTS, Pieces, append_round
from livebeat.language.source import Source
from livebeat.language.tags import read_tags
from livebeat.rules.stars import StarRules
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.sequencer import by_sample
from livebeat.schedule.splice import Piece, Splice
from livebeat.schedule.ticks import metronome
from livebeat.stage.course import Course
from livebeat.stage.playback import cues_between

if TYPE_CHECKING:
    from livebeat.stage.play import Setup
    from livebeat.stage.studio import Studio

CALL_TRACK = "(call)"  # apart from the phrase's own track, which a miss turns down
_EARLY_SAMPLES = RATE // 20  # a sound pushed a hair ahead of its bar still belongs to it


class Round(NamedTuple):
    pieces: Pieces
    notes: list[Note]  # of the response

    @property
    def calls(self) -> list[Note]:
        shift = self.pieces.call.shift - self.pieces.response.shift
        return [note._replace(sample=note.sample + shift) for note in self.notes]


class StarCourse(Course):
    rules: StarRules
    unit = "phrase"

    def __init__(self, setup: Setup, _studio: Studio) -> None:
        song, chart, part = setup.level.schedule, setup.chart, setup.part
        splice = Splice(song)
        self.rounds: list[Round] = []
        cues: list[Cue] = []
        for begin_beat, end_beat in chart.phrases:
            pieces = append_round(splice, song, begin_beat, end_beat)
            if not part.start_sample <= pieces.call.begin_sample < (part.end_sample or math.inf):
                continue
            response = pieces.response
            notes = [note for note in chart.notes if pieces.rest.begin_sample <= note.sample < response.end_sample]
            self.rounds.append(Round(pieces, notes))
            response_beat = splice.beats - (end_beat - begin_beat)
            cues += _round_cues(song.cues, pieces, notes)
            cues += metronome(splice.timeline, range(response_beat - COUNTS, response_beat))
        cycles = splice.beats / song.grid.beats_per_cycle
        schedule = replace(song, tempo=splice.timeline.tempo, cues=sorted(cues, key=by_sample), cycles=cycles)
        rules = StarRules([each.notes for each in self.rounds], chart.difficulty, part.speed)
        super().__init__(rules, schedule, _without_answers(setup.level.source), part.end_sample or schedule.end_sample)

    def unit_edges(self) -> list[int]:
        return [0, *(each.pieces.call.begin_sample for each in self.rounds[1:]), self.schedule.end_sample]


def _round_cues(song: list[Cue], pieces: Pieces, notes: Sequence[Note]) -> list[Cue]:
    """The phrase's instruments play only what lights a star, so that what is heard is what is to be played."""
    call, rest, response = pieces
    onsets = {(note.sample - response.shift, note.track) for note in notes}
    bars = cues_between(song, call.begin_sample - call.shift - _EARLY_SAMPLES, call.end_sample - call.shift)
    lit = [cue for cue in bars if (cue.sample, cue.track) in onsets]
    instruments, tracks = {(cue.track, cue.voice.sound.name) for cue in lit}, {cue.track for cue in lit}
    backing = [cue for cue in _cues_of(song, call) if (cue.track, cue.voice.sound.name) not in instruments]
    return [
        *(_moved(cue, call, call if cue.track in tracks else rest) for cue in backing),
        *(_moved(cue, call, call)._replace(track=CALL_TRACK) for cue in lit),
        *(_moved(cue, rest, rest) for cue in _cues_of(song, rest) if cue.track not in tracks),
        *(_moved(cue, response, response) for cue in backing),
        *(_moved(cue, response, response)._replace(locations=()) for cue in lit),
    ]


def _cues_of(song: list[Cue], piece: Piece) -> list[Cue]:
    return cues_between(song, piece.begin_sample - piece.shift, piece.end_sample - piece.shift)


def _moved(cue: Cue, into: Piece, last: Piece) -> Cue:
    """It is let go by the end of the `last` piece, where other music follows."""
    sample, end_sample = cue.sample + into.shift, cue.end_sample + into.shift
    if end_sample <= last.end_sample + 1:
        return cue._replace(sample=sample, end_sample=end_sample)
    voice = cue.voice._replace(seconds=(last.end_sample - sample) / RATE)
    return cue._replace(sample=sample, end_sample=last.end_sample, voice=voice)


def _without_answers(source: Source) -> str:
    """The text with the numbers of its `@lanes` hidden, and all else in its place."""
    text, at = source.text, read_tags(source).offsets.get("lanes")
    if at is None:
        return text
    line, newline, rest = text[at:].partition("\n")
    return text[:at] + re.sub(r"\d", "?", line) + newline + rest
