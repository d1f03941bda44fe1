"""A taste of a song, for the song list."""

from livebeat.audio.output import AudioOutput
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import BARS_PER_PHRASE, Schedule
from livebeat.stage.level import Level
from livebeat.stage.playback import Playback, cues_between

_TAIL_SAMPLES = RATE


class Preview:
    """Plays from the song's liveliest phrase to its end, over and over."""

    def __init__(self, output: AudioOutput, level: Level) -> None:
        self.level = level
        self._output = output
        self._start = _liveliest_phrase(level.schedule)
        self.sample: float = self._start  # the one that is heard
        self._playback = Playback(output, level.schedule.cues, self._start)

    def update(self, wall_time: float) -> None:
        self._playback.feed(self._output.position(wall_time))
        self.sample = self._output.position(wall_time - self._output.latency_ms / 1000)
        if self.sample > self.level.schedule.end_sample + _TAIL_SAMPLES:
            self._playback = Playback(self._output, self.level.schedule.cues, self._start)


def _liveliest_phrase(schedule: Schedule) -> int:
    """The start of the first phrase with the most different sounds, in the first two thirds of the song."""
    phrase_beats = BARS_PER_PHRASE * schedule.grid.beats_per_bar

    def variety(beat: int) -> int:
        bar = schedule.sample_of_beat(beat), schedule.sample_of_beat(beat + schedule.grid.beats_per_bar)
        return len({(cue.track, cue.voice.sound.name) for cue in cues_between(schedule.cues, *bar)})

    starts = range(0, int(schedule.beat_at(schedule.end_sample) * 2 / 3) + 1, phrase_beats)
    return schedule.sample_of_beat(max(starts, key=variety))
