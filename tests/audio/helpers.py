"""Cues written as controls, and ways to measure what they render to."""

import numpy as np

from livebeat.audio.render import render_frames
from livebeat.schedule.cue import RATE, Cue
from livebeat.sounds.voice import voice_for

HELD = {"sustain": 1, "gain": 1}  # a synth then sounds at exactly 0.3


def cue(sample=0, seconds=0.25, track="a", buffer=None, **value):
    voice = voice_for(value, seconds, 0.5)._replace(buffer=buffer)
    return Cue(sample, sample + round(voice.seconds * RATE), track, voice, sample / RATE / 2)


def sound(*cues, seconds=1.0):
    return render_frames(cues, round(seconds * RATE))


def note(seconds=1.0, **value):
    """The left channel of one note."""
    return sound(cue(seconds=seconds, **value), seconds=seconds)[:, 0]


def between(frames, begin, end):
    return frames[round(begin * RATE) : round(end * RATE)]


def peak(frames, begin=0.0, end=1000.0):
    return float(np.abs(between(frames, begin, end)).max())


def rms(frames):
    return float(np.sqrt(np.mean(np.square(frames, dtype=float))))


def decibels(ratio):
    return 20 * np.log10(ratio + 1e-12)


def spectrum(samples):
    """Frequencies, and the amplitude of a sine at each."""
    window = np.blackman(len(samples))
    size = max(RATE, len(samples))
    return np.fft.rfftfreq(size, 1 / RATE), np.abs(np.fft.rfft(samples * window, size)) * 2 / window.sum()


def amplitude_at(samples, hz):
    frequencies, amplitudes = spectrum(samples)
    return float(amplitudes[np.abs(frequencies - hz) <= 2].max())


def loudest_hz(samples):
    frequencies, amplitudes = spectrum(samples)
    return float(frequencies[amplitudes.argmax()])
