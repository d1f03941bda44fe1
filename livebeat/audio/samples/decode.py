"""Turns a sound file into frames at the song's rate, or says what is wrong with it."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from livebeat.audio.samples.places import Place, SampleError, read
from livebeat.schedule.cue import RATE

MOST_FILE_BYTES = 200_000_000
MOST_SECONDS = 600
_RATES = range(1000, 768_001)
_LOUDEST = 1000.0  # floats may pass full scale, but not by this much
_BLOCK_VALUES = 1 << 18
_WAVETABLE_FRAMES = 2048  # of one wave in a file that holds several
# libsndfile plays what there is of a file that was cut short, and says so only in its log.
_SHORT_CHUNK = re.compile(r"^ *(?:data|SSND) : (\d+) \(should be (\d+)\)", re.MULTILINE)
_SHORT_OGG = re.compile("lacks an end-of-stream|without an end-of-stream", re.IGNORECASE)
_STREAMED_BYTES = 0x7FFF_0000  # a program that writes to a pipe claims about 2 or 4 GB
_SLOPPY_BYTES = 64  # some editors count the header in
_MP3_SHORTFALL = 0.05  # without a header that gives it, an MP3's length is an estimate

Frames = NDArray[np.float32]


@contextmanager
def opened(place: Place) -> Iterator[soundfile.SoundFile]:
    contents = io.BytesIO(read(place, MOST_FILE_BYTES))  # so that the contents decide the format, and never the name
    try:
        file = soundfile.SoundFile(contents)
    except soundfile.SoundFileError:
        raise SampleError(f"{place.label} is damaged, or is not WAV, FLAC, OGG or MP3") from None
    try:
        with file:
            yield file
    except soundfile.SoundFileError:
        raise _cut_short(place) from None


def decode(place: Place) -> Frames:
    """Channels by frames, mono or stereo."""
    with opened(place) as file:
        _check(file, place)
        channels = min(file.channels, 2)
        resampler = soxr.ResampleStream(file.samplerate, RATE, channels) if file.samplerate != RATE else None
        parts = [np.zeros((0, channels), np.float32)]
        for block in _blocks(file, place):
            parts.append(resampler.resample_chunk(block) if resampler else block)
        if resampler:
            parts.append(resampler.resample_chunk(parts[0], last=True))
    frames = np.concatenate([part.T for part in parts], axis=1)
    if not frames.size:
        raise SampleError(f"{place.label} is empty")
    return frames


def decode_wave(place: Place, size: int) -> Frames:
    """A wavetable's first wave in `size` frames, less the harmonics that these cannot hold."""
    with opened(place) as file:
        _check(file, place)
        wave = next(_blocks(file, place), np.zeros((0, 1)))[:_WAVETABLE_FRAMES].mean(axis=1)
    if not wave.size:
        raise SampleError(f"{place.label} is empty")
    harmonics = np.fft.rfft(wave, norm="forward")[: size * 3 // 8]
    harmonics[0] = 0
    return np.fft.irfft(harmonics, size, norm="forward").astype(np.float32)[None]


def _check(file: soundfile.SoundFile, place: Place) -> None:
    log = file.extra_info
    sizes = [(int(claimed), int(found)) for claimed, found in _SHORT_CHUNK.findall(log)]
    if _SHORT_OGG.search(log) or any(found + _SLOPPY_BYTES < claimed < _STREAMED_BYTES for claimed, found in sizes):
        raise _cut_short(place)
    if file.samplerate not in _RATES:
        raise SampleError(f"{place.label} claims a rate of {file.samplerate:,} Hz")
    if file.frames > MOST_SECONDS * file.samplerate:
        raise SampleError(f"{place.label} is longer than the limit of {MOST_SECONDS // 60} minutes")


def _blocks(file: soundfile.SoundFile, place: Place) -> Iterator[Frames]:
    """Frames by channels. More than two channels go left and right in turn."""
    count = 0
    while len(block := file.read(_BLOCK_VALUES // file.channels, "float32", always_2d=True)):
        if not np.abs(block).max() <= _LOUDEST:
            raise SampleError(f"{place.label} holds values that are no sound (NaN, or far beyond full scale)")
        count += len(block)
        yield block if file.channels <= 2 else np.stack([block[:, side::2].mean(axis=1) for side in (0, 1)], axis=1)
    if count < file.frames * (1 - _MP3_SHORTFALL * (file.format == "MP3")):
        raise _cut_short(place)


def _cut_short(place: Place) -> SampleError:
    return SampleError(f"{place.label} is cut short or damaged")
