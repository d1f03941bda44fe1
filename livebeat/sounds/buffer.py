"""Sound that was made beforehand, by baking an instrument or decoding a sample file, for the engine to play."""

from pathlib import Path
from typing import NamedTuple


class Buffer(NamedTuple):
    path: Path  # a float32 .npy of shape (channels, frames), mono or stereo; what is at a path never changes
    rate: int  # frames a second
    root: float = 36.0  # the MIDI note at which it plays unshifted; a voice with no note asks for 36
    gain: float = 1.0
    loop: tuple[int, int] | None = None  # frames [start, end) that repeat for as long as the note lasts
    # Seconds. An instrument that has one is let go when its note ends. A sample, which has none, plays to its end
    # unless the song asks for `clip`, `loop` or `release`.
    release: float | None = None
