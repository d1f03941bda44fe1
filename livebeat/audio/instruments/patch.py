"""What a definition in assets/ may say. A patch is a mix of layers."""

from collections.abc import Sequence
from dataclasses import dataclass

Numbers = Sequence[float]


@dataclass(frozen=True)
class Layer:
    model: str  # tone, modes, fm, noise, metal or hits
    level: float = 1.0  # beside the other layers, each having been brought to the same size

    # Pitch
    hz: float = 0.0  # without it, the note's
    ratio: float = 1.0
    bend: Sequence[Numbers] = ()  # each (starting ratio, time constant)
    vibrato: Numbers = ()  # (Hz, cents)
    drift: float = 0.0  # cents of slow wander
    detune: float = 0.0  # cents between the middle oscillator and the outermost of an ensemble
    wide: bool = False  # the ensemble is spread over two channels

    # Spectrum
    partials: Numbers = ()  # amplitudes; without them, as many as fit, falling by `slope`
    slope: float = 6.0  # dB an octave
    steepening: float = 0.0  # added to `slope` for each octave above the C below middle C
    even: float = 1.0  # gain of the even partials
    nodes: Numbers = ()  # where a string is struck and picked up, as fractions of its length
    formants: Sequence[Numbers] = ()  # each (Hz, width in Hz, dB)
    ripple: float = 0.0  # dB of the many small resonances of a wooden body
    cutoff: Numbers = ()  # (Hz, dB an octave above it)
    floor: float = 0.0  # Hz below which the body hardly radiates

    # modes
    ratios: Numbers = ()  # without them, a string's
    stiffness: float = 0.0  # a string's inharmonicity at middle C
    ring: float = 1.0  # seconds for the first mode to fall 60 dB, at middle C
    damping: float = 0.5  # a mode rings for `ring` / ratio ** damping
    loss: float = 0.0  # further decay of the high modes: 60 dB in 1 / loss seconds at 1 kHz, growing with the square
    aftersound: Numbers = ()  # a second, slower set of modes: (level, times as long, cents out of tune)

    # fm, noise, metal and hits
    modulator: Numbers = ()  # (ratio, index at first, index at last, time constant)
    lines: int = 0  # the noise has only this many frequencies, as a plate has
    q: float = 0.0  # the noise rings at the layer's pitch
    oscillators: Numbers = ()  # Hz of the square waves
    drum: Patch | None = None
    steps: str = ""  # a digit is a hit of that strength in 9, and a dot a rest
    step: float = 0.125

    # Filters
    highpass: Numbers = ()  # each in Hz, 12 dB an octave
    lowpass: Numbers = ()
    bandpass: Numbers = ()  # (Hz, Q)
    sweep: Numbers = ()  # a moving lowpass: (Hz at first, Hz at last, time constant, Q), at middle C
    wah: float = 0.0  # octaves by which `sweep` swings, once in a loop

    # Envelope, in seconds
    delay: float = 0.0
    attack: float = 0.0005
    swell: float = 0.0  # time to grow by 36 dB
    hold: float = 0.0
    decay: float = 0.0  # time to fall 60 dB towards `sustain`; 0 for never
    sustain: float = 0.0
    tracking: float = 0.0  # `decay` and `ring` are divided by 2 ** tracking for each octave above middle C
    repeat: Numbers = ()  # (times, interval, gain of each beside the last)
    tremolo: Numbers = ()  # (Hz, depth)
    grain: Numbers = ()  # random flutter: (Hz, depth)


@dataclass(frozen=True)
class Patch:
    layers: Sequence[Layer]
    level: float = 1.0  # a drum's peak, or an instrument's loudness beside the others
    drive: float = 0.0  # into a soft clipper
    bits: float = 0.0  # of an early sampler
    lowpass: float = 0.0
    seconds: float = 3.0  # the longest that it may last, if it does not loop
    fade: float = 0.3  # the part of it, at the end, that fades out
    settle: float = 0.5  # seconds before the loop begins
    loop: float = 1.2  # seconds
    release: float = 0.08  # seconds
    lowest: int = 48  # as a stand-in, it plays the notes below this one an octave or more higher
    tune: float = 0.0  # semitones by which a drum is sped up
    length: float = 1.0  # stretches every decay
