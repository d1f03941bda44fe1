"""Keeps the audio process supplied with the cues of the next few seconds."""

import math
from bisect import bisect_left

from livebeat.audio.output import AudioOutput
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.sequencer import by_sample

# So far ahead that a window which is dragged or stalled is not heard to be.
AHEAD_SAMPLES = 3 * RATE
_PARCEL_SAMPLES = RATE // 8  # small parcels, so that no frame pays much for one
_HELD_LOOK_BACK_SAMPLES, _LEAST_HELD_SAMPLES = 20 * RATE, RATE // 2


class Playback:
    """One run of the timeline, from a sample on. Starting another ends it."""

    def __init__(
        self,
        output: AudioOutput,
        cues: list[Cue],
        from_sample: int,
        speed: float = 1.0,
        ticks: list[Cue] | None = None,
        until: float = math.inf,
    ) -> None:
        """`cues` may grow while they are played; none from `until` on is sent yet. `ticks` are played beside them."""
        self._output = output
        self._cues = cues
        self._ticks = ticks or []
        self._sent_until: float = from_sample
        first = self._parcel(min(from_sample + AHEAD_SAMPLES, until))
        output.start(from_sample, speed, still_held(cues, from_sample) + first)
        output.load({cue.voice.buffer for cue in cues if cue.voice.buffer})

    def feed(self, sample: float, until: float = math.inf) -> None:
        """Call it often, with the sample that is leaving the engine."""
        if sample + AHEAD_SAMPLES - self._sent_until < _PARCEL_SAMPLES:
            return
        if parcel := self._parcel(min(int(sample) + AHEAD_SAMPLES, until)):
            self._output.send(parcel)

    def _parcel(self, end_sample: float) -> list[Cue]:
        span = self._sent_until, max(self._sent_until, end_sample)
        self._sent_until = span[1]
        return sorted(cues_between(self._ticks, *span) + cues_between(self._cues, *span), key=by_sample)


def still_held(cues: list[Cue], sample: int) -> list[Cue]:
    """The rest of each long note that began earlier. A song's own sample is left out, as it would start over."""
    return [
        cue._replace(sample=sample, voice=cue.voice._replace(seconds=(cue.end_sample - sample) / RATE))
        for cue in cues_between(cues, sample - _HELD_LOOK_BACK_SAMPLES, sample)
        if cue.end_sample - sample > _LEAST_HELD_SAMPLES and cue.voice.sustains and cue.voice.sound.known
    ]


def cues_between(cues: list[Cue], begin_sample: float, end_sample: float) -> list[Cue]:
    """Those of a list in time order that begin in [begin, end)."""
    return cues[bisect_left(cues, begin_sample, key=by_sample) : bisect_left(cues, end_sample, key=by_sample)]
