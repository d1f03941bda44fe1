"""One buffer's worth of a patch: which note and touch, at what rate, and where it loops."""

from dataclasses import dataclass
from functools import cached_property

from livebeat.audio.instruments.patch import Patch
from livebeat.schedule.cue import RATE

MIDDLE_C_HZ = 261.6256
_LOW_RATE, _LOW_RATE_BELOW = 32_000, 72  # lower notes have nothing to say above 13 kHz, and are the costly ones


@dataclass(frozen=True)
class Take:
    patch: Patch
    root: int | None = None  # MIDI note; None for a drum
    touch: float = 1.0  # how hard it is played, up to 1
    loops: bool = False

    @cached_property
    def hz(self) -> float:
        return MIDDLE_C_HZ if self.root is None else MIDDLE_C_HZ * 2 ** ((self.root - 60) / 12)

    @property
    def rate(self) -> int:
        """The rate at which the buffer is to be played."""
        return _LOW_RATE if self.root is not None and self.root < _LOW_RATE_BELOW else RATE

    @cached_property
    def synthesis_rate(self) -> float:
        """A drum is tuned as on a sampler, by being made at one rate and played at another."""
        return self.rate / 2 ** (self.patch.tune / 12)

    @property
    def top_hz(self) -> float:
        """The highest partial, leaving room to repitch a note within its zone."""
        return min(0.42 * self.synthesis_rate, 19_000 if self.root is None else 15_000)

    @cached_property
    def loop(self) -> tuple[int, int] | None:
        """[start, end) in frames. It holds an even number of the note's periods, so that a sub-octave fits too."""
        if not self.loops:
            return None
        start = round(self.patch.settle * self.rate)
        periods = 2 * max(1, round(self.patch.loop * self.hz / 2))
        return start, start + round(periods * self.rate / self.hz)

    @property
    def frames(self) -> int:
        """The most that the buffer may hold."""
        return self.loop[1] if self.loop else self.frames_in(self.patch.seconds)

    @property
    def loop_hz(self) -> float:
        return self.rate / (self.loop[1] - self.loop[0]) if self.loop else 1 / self.patch.loop

    def frames_in(self, seconds: float) -> int:
        return round(seconds * self.synthesis_rate)

    def periodic(self, hz: float) -> float:
        """The nearest frequency that comes round in step with the loop."""
        return max(1, round(hz / self.loop_hz)) * self.loop_hz if self.loop else hz

    def stretch(self, tracking: float) -> float:
        """How many times as long a decay is for this note."""
        return float(self.patch.length * (MIDDLE_C_HZ / self.hz) ** tracking)
