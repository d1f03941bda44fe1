"""The reverb that an orbit's notes share: delay lines that feed each other.

pyo's own reverbs lose their treble ten times as fast as Strudel's room, cannot swell, and drift at random.
"""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from livebeat.audio.server import Samples
from livebeat.sounds.routing import MAX_ROOM_FADE_SECONDS, Room

_LINES = 16
# Prime, in frames at 48 kHz, and in no order of length, so that no pattern in the mixing lines up with them.
_LENGTHS = np.array([2293, 1171, 4481, 1787, 3323, 5639, 1367, 2633, 6301, 1571, 3851, 2029, 5021, 1259, 2969, 7001])
_SIGNS = np.array([[(-1) ** (row & column).bit_count() for column in range(_LINES)] for row in range(_LINES)])
_BENT = np.array([1, 1, 1, -1, 1, 1, 1, -1, 1, 1, 1, -1, -1, -1, -1, 1])  # shares itself evenly among those rows
_MIXING = np.asarray(_SIGNS * _BENT / math.sqrt(_LINES), np.float32)  # keeps energy
_SIDES = np.asarray(_SIGNS[[5, 10]], np.float32)
_TAP_PLACES = (np.arange(_LINES) + np.arange(_LINES) ** 2 * 0.618 % 1) / _LINES  # uneven, within the swell
_RUMBLE_HZ = 30.0
_TREBLE_LOSS_DB = 19.0  # at the room's first brightness, over its whole length, if it dims to nothing
_LEVEL = 0.325  # fitted to Strudel's


class _Lines:
    """Delay lines that are written and read a batch at a time."""

    def __init__(self, count: int, longest: int, batch: int) -> None:
        self._batch, self._size, self._head = batch, (longest // batch + 2) * batch, 0
        # The start is repeated after the end, so that no read has to wrap.
        self._samples = np.zeros((count, self._size + batch + 1), np.float32)
        self._windows = sliding_window_view(self._samples, batch + 1, axis=1)
        self._rows = np.arange(count)

    def write(self, samples: np.ndarray) -> None:
        head, batch = self._head, self._batch
        self._samples[:, head : head + batch] = samples
        if head <= batch:
            self._samples[:, self._size :] = self._samples[:, : batch + 1]
        self._head = (head + batch) % self._size

    def read(self, ages: np.ndarray) -> Samples:
        """For each age, the batch that begins that long before the next write, after the one frame that precedes it."""
        return np.asarray(self._windows[self._rows, (self._head - ages - 1) % self._size])


class Reverb:
    """No line is shorter than a batch, so a whole batch of its sound is known before that batch's send arrives."""

    def __init__(self, rate: int, block: int, room: Room) -> None:
        self._rate, self._block = rate, block
        self._lengths = np.maximum(_LENGTHS * rate // 48_000, 1)
        self._batch = batch = 1 << (int(self._lengths.min()).bit_length() - 1)
        self._lines = _Lines(_LINES, int(self._lengths.max()), batch)
        self._input = _Lines(1, round(MAX_ROOM_FADE_SECONDS * rate) + batch, batch)
        self._sent = np.zeros(2 * batch, np.float32)  # the batch before, and this one
        self._returning = np.zeros((_LINES, batch), np.float32)
        self._sound = np.zeros((2, batch), np.float32)
        self._done = 0  # frames of this batch
        self.room = room  # it may be changed at any time, and counts from the next batch
        self._shape: tuple[float, ...] = ()

    def _reshape(self, room: Room) -> None:
        self._shape = room[1:]
        passes = self._lengths / self._rate / room.seconds  # each line's share of the room's length
        kept = 1000**-passes
        blur = self._blur(room, passes)
        self._newer, self._older = (_column(kept * share) for share in (1 - blur, blur))
        # The swell comes from feeding the lines from later and later taps, each as faint as the room is by then.
        delays = _TAP_PLACES * max(room.fade - 0.03, 0.012)
        taps = np.sqrt(_TAP_PLACES) * 1000 ** (-delays / room.seconds)
        self._tap_ages = self._batch + (delays * self._rate).astype(int)
        # Strudel's room holds energy in proportion to its length, whatever its swell and tone.
        ringing = np.mean(kept**2) / (1 - np.mean(kept**2))
        tone = self._tone(room)
        energy = np.sum(taps**2) * ringing * np.mean(np.abs(tone) ** 2)
        self._taps, self._response = _column(taps * _LEVEL * math.sqrt(room.seconds / energy)), tone

    def _blur(self, room: Room, passes: np.ndarray) -> np.ndarray:
        """How much of the frame before is mixed into each frame that leaves a line, which dulls it."""
        lost_db = _TREBLE_LOSS_DB * max(0.0, 1 - room.dim_hz / room.bright_hz) * passes
        reach = math.sin(math.pi * min(room.bright_hz / self._rate, 0.5)) ** 2
        return np.asarray(0.5 - 0.5 * np.sqrt(1 - np.minimum(1, (1 - 10 ** (-lost_db / 10)) / reach)))

    def _tone(self, room: Room) -> np.ndarray:
        """The response of a two-pole lowpass and a one-pole highpass."""
        warped = 1j * np.tan(np.pi * np.fft.rfftfreq(2 * self._batch))
        top, bottom = (warped / math.tan(math.pi * min(hz / self._rate, 0.49)) for hz in (room.bright_hz, _RUMBLE_HZ))
        return np.asarray(bottom / (1 + bottom) / (1 + top + top**2), np.complex64)

    def process(self, send: Samples, out: Samples) -> None:
        batch, start = self._batch, 0
        while start < self._block:
            done = self._done
            size = min(self._block - start, batch - done)
            self._sent[batch + done : batch + done + size] = send[start : start + size]
            out[:, start : start + size] += self._sound[:, done : done + size]
            start, self._done = start + size, (done + size) % batch
            if not self._done:
                self._advance()

    def _advance(self) -> None:
        if self.room[1:] != self._shape:
            self._reshape(self.room)
        batch = self._batch
        self._input.write(np.fft.irfft(np.fft.rfft(self._sent) * self._response)[batch:])
        self._sent[:batch] = self._sent[batch:]
        self._lines.write(np.dot(_MIXING, self._returning + self._input.read(self._tap_ages)[:, 1:] * self._taps))
        leaving = self._lines.read(self._lengths)
        self._returning = leaving[:, 1:] * self._newer + leaving[:, :-1] * self._older
        self._sound = np.dot(_SIDES, self._returning)


def _column(values: np.ndarray) -> Samples:
    return values.astype(np.float32)[:, None]
