"""A new timeline, made of stretches of a song laid end to end."""

from typing import NamedTuple

from livebeat.schedule.level import Timeline
from livebeat.schedule.tempo import Tempo


class Piece(NamedTuple):
    begin_sample: int  # on the new timeline
    end_sample: int
    shift: int  # what is added to a sample of the song to find it in this piece


class Splice:
    def __init__(self, song: Timeline) -> None:
        self.timeline = Timeline(Tempo(song.tempo.cps_at(0)), song.grid)
        self.beats = 0
        self._song = song

    def append(self, begin_beat: int, end_beat: int) -> Piece:
        """Adds this stretch of the song, with its own changes of tempo."""
        song, tempo = self._song, self.timeline.tempo
        begin, end, at = (float(beat / song.grid.beats_per_cycle) for beat in (begin_beat, end_beat, self.beats))
        tempo.change(at, song.tempo.cps_at(begin))
        for change in song.tempo.changes:
            if begin < change.cycle < end:
                tempo.change(change.cycle - begin + at, change.cps)
        begin_sample = self.timeline.sample_of_beat(self.beats)
        self.beats += end_beat - begin_beat
        end_sample = self.timeline.sample_of_beat(self.beats)
        return Piece(begin_sample, end_sample, begin_sample - song.sample_of_beat(begin_beat))
