"""Finding a player's offset from their taps."""

import statistics
from collections.abc import Sequence

from livebeat.rules.result import Result
from livebeat.schedule.cue import RATE

# A tap belongs to the beat that it follows by -150 to 450 ms, since a device can only be late, and by up to 300 ms.
BEAT_MS = 600
EARLIEST_MS = -150
LEAST_TAPS = 8
_LOOSEST_MS = 60  # the median distance from the median, beyond which the taps follow no beat
_LEAST_HITS = 20
_NOTICEABLE_MS = 5


def tap_error_ms(sample: float) -> float:
    """How late a tap is, for beats every BEAT_MS from sample 0."""
    return (sample * 1000 / RATE - EARLIEST_MS) % BEAT_MS + EARLIEST_MS


def offset_ms(errors_ms: Sequence[float]) -> float | None:
    """The offset that centres these taps, or None if they are too few or too loose to tell."""
    if len(errors_ms) < LEAST_TAPS:
        return None
    centre = statistics.median(errors_ms)
    return centre if statistics.median(abs(error - centre) for error in errors_ms) <= _LOOSEST_MS else None


def correction_ms(result: Result) -> float | None:
    """What to add to the audio offset after this play, or None if it shows no clear need."""
    errors = result.hit_errors_ms
    centre = offset_ms(errors) if len(errors) >= _LEAST_HITS else None
    return centre if centre is not None and abs(centre) >= _NOTICEABLE_MS else None
