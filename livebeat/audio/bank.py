"""Finds the buffer that each cue plays."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from livebeat.audio.instruments.built_in import BuiltInSounds
from livebeat.audio.samples.supply import Samples
from livebeat.language.host import SampleSource
from livebeat.language.song import Song
from livebeat.schedule.cue import Cue
from livebeat.sounds.voice import Voice

_MOST_NOTICES = 12


class SoundBank:
    def __init__(self, song_folder: Path | None = None, sample_sources: Sequence[SampleSource] = ()) -> None:
        self.samples = Samples(song_folder, sample_sources)
        self._built_in = BuiltInSounds()

    @property
    def notices(self) -> tuple[str, ...]:
        """What stood in for what in the cues so far, and why."""
        notices = [*self.samples.problems, *self.samples.stand_ins]
        if len(notices) > _MOST_NOTICES:
            notices[_MOST_NOTICES - 1 :] = [f"{len(notices) - _MOST_NOTICES + 1} more sounds have stand-ins"]
        return tuple(notices)

    def prepare(self, cues: Iterable[Cue]) -> list[Cue]:
        """The same cues, each with its buffer on disk unless it is a live synth's. Only what they need is made."""
        prepared = []
        voices: dict[int, tuple[Voice, Voice]] = {}  # equal events share a voice; keeping it keeps its id its own
        with self._built_in.batch():
            for cue in cues:
                if id(cue.voice) not in voices:
                    voices[id(cue.voice)] = cue.voice, self._supply(cue.voice)
                prepared.append(cue._replace(voice=voices[id(cue.voice)][1]))
        self.samples.trim()
        return prepared

    def _supply(self, voice: Voice) -> Voice:
        """The one place that decides what a name plays."""
        if buffer := self.samples.buffer_for(voice):
            return voice._replace(buffer=buffer)
        return voice if voice.sound.synth else self._built_in.supply(voice)


def bank_for(song: Song) -> SoundBank:
    return SoundBank(song.source.path.parent if song.source.path else None, song.sample_sources)
