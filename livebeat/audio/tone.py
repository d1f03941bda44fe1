"""The part of a voice that decides its samples, before they are placed in the mix. Equal tones sound the same."""

from typing import NamedTuple

from livebeat.pattern.tonal.notes import midi_to_hz
from livebeat.sounds.buffer import Buffer
from livebeat.sounds.controls import Envelope, Lfo, Sweep
from livebeat.sounds.effects import Compressor, Crush, Distortion, Effect, Ladder, Phaser, Tremolo
from livebeat.sounds.sources import NOISES, Fm, Noise, Source, Supersaw, Wave
from livebeat.sounds.voice import Voice

# Noise and a supersaw's phases differ from note to note, among this many variants.
VARIANTS = 8
_SUPERSAW_VARIANTS = 3
_NONLINEAR = (Ladder, Crush, Distortion, Compressor)


class Tone(NamedTuple):
    source: Source
    hz: float
    gate: float  # seconds
    envelope: Envelope
    vibrato: Lfo | None
    pitch_sweep: Sweep | None
    fm: Fm | None
    effects: tuple[Effect, ...]
    buffer: Buffer | None
    drive: float  # the gain before the effects
    variant: int = 0


def tone_of(voice: Voice, speed: float) -> tuple[Tone, float]:
    """The tone, and the gain that is left to the mix. Gain is part of a tone only where it changes its sound."""
    driven = any(isinstance(effect, _NONLINEAR) for effect in voice.effects)
    tone = Tone(
        voice.source,
        midi_to_hz(voice.note),
        round(voice.seconds / speed, 6),
        voice.envelope,
        voice.vibrato,
        voice.pitch_sweep,
        voice.fm,
        voice.effects,
        voice.buffer,
        voice.gain if driven else 1.0,
    )
    return tone, 1.0 if driven else voice.gain


def variants_of(tone: Tone) -> int:
    source = tone.source
    noisy = isinstance(source, Noise) or (isinstance(source, Wave) and source.noise > 0)
    if noisy or (tone.fm is not None and tone.fm.shape in NOISES):
        return VARIANTS
    return _SUPERSAW_VARIANTS if isinstance(source, Supersaw) else 1


def is_phased(tone: Tone) -> bool:
    return any(isinstance(effect, Tremolo | Phaser) for effect in tone.effects)


def at_cycle(tone: Tone, cycle: float, speed: float) -> Tone:
    """A tremolo or a phaser runs on through the song, so each note joins it at another phase."""
    effects = tuple(
        effect._replace(hz=effect.hz * speed, phase=round(effect.phase + effect.per_cycle * cycle, 4) % 1)
        if isinstance(effect, Tremolo | Phaser)
        else effect
        for effect in tone.effects
    )
    return tone._replace(effects=effects)
