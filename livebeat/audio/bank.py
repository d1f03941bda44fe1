"""Finds the buffer that each cue plays."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from livebeat.audio.instruments.built_in import BuiltInSounds
from livebeat.schedule.cue import Cue
from livebeat.sounds.voice import Voice


class SoundBank:
    def __init__(self, song_folder: Path | None = None, sample_sources: Sequence[Any] = ()) -> None:
        self.song_folder = song_folder
        self.sample_sources = sample_sources
        self._built_in = BuiltInSounds()

    def prepare(self, cues: Iterable[Cue]) -> list[Cue]:
        """The same cues, each with its buffer on disk unless it is a live synth's. Only what they need is baked."""
        prepared = []
        voices: dict[int, tuple[Voice, Voice]] = {}  # equal events share a voice; keeping it keeps its id its own
        with self._built_in.batch():
            for cue in cues:
                if id(cue.voice) not in voices:
                    voices[id(cue.voice)] = cue.voice, self._supply(cue.voice)
                prepared.append(cue._replace(voice=voices[id(cue.voice)][1]))
        return prepared

    def _supply(self, voice: Voice) -> Voice:
        """The one place that decides what a name plays."""
        return voice if voice.sound.synth else self._built_in.supply(voice)
