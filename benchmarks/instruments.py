"""How well the built-in instruments are tuned and balanced, and how long they take to bake."""

import argparse
import os
import statistics
import tempfile
import time

import numpy as np

from livebeat.audio.bank import SoundBank
from livebeat.audio.instruments.bake import bake
from livebeat.audio.instruments.built_in import take_for
from livebeat.schedule.cue import Cue
from livebeat.sounds.catalogue import Kind, lookup, names
from livebeat.sounds.voice import voice_for

NOTES = range(30, 103, 6)  # the zones from D#1 to A7


def instruments():
    """One sound for each pitched patch."""
    sounds = [lookup(name) for name in names()]
    return list({sound.patch: sound for sound in sounds if sound.patch and sound.kind is not Kind.DRUM}.values())


def cents_off(samples, rate, hz, loops):
    """Of the partial near `hz`: its mean frequency if `samples` are one loop, else its peak after the attack."""
    samples = np.tile(samples, 3) * np.hanning(3 * len(samples)) if loops else samples[round(0.06 * rate) : rate]
    size = max(1 << 18, 1 << len(samples).bit_length())
    power = np.abs(np.fft.rfft(samples, size)) ** 2
    band = np.arange(round(hz * 0.88 * size / rate), round(hz * 1.12 * size / rate))
    if not loops:
        band = band[power[band] > power[band].max() / 2]
    return 1200 * np.log2(np.average(band, weights=power[band]) * rate / size / hz)


def loudness_db(samples, rate):
    """Plain RMS over the loudest fifth of a second, which is not quite how the baker measures."""
    energy = np.cumsum(np.pad(np.mean(samples.astype(float) ** 2, axis=0), rate // 5))
    return 10 * np.log10((energy[rate // 5 :] - energy[: -(rate // 5)]).max() / (rate // 5))


def measure(sound, note):
    """(cents off, dB, seconds of CPU to bake) for the zone that holds `note`."""
    take = take_for(sound, note=note)[1]
    began = time.process_time()
    samples = bake(take)
    seconds = time.process_time() - began
    steady = samples.mean(axis=0)[take.loop[0] if take.loop else 0 :]
    hz = 440 * 2 ** ((take.root - 69) / 12)
    return cents_off(steady, take.rate, hz, take.loops), loudness_db(samples, take.rate), seconds


def band_cues(count):
    """A kit, a bass, a piano over four octaves, a pad and a lead."""
    parts = [{"s": name, "bank": "tr909"} for name in ("bd", "sd", "hh", "oh", "cp", "cr")]
    ranges = {"gm_acoustic_bass": (31, 48), "piano": (40, 88), "gm_pad_halo": (52, 72), "gm_oboe": (64, 84)}
    parts += [{"s": name, "note": note} for name, notes in ranges.items() for note in range(*notes)]
    voices = [voice_for(part, 0.25, 0.5) for part in parts]
    return [Cue(index * 600, index * 600 + 12_000, "band", voices[index % len(voices)]) for index in range(count)]


def time_preparing():
    cues = band_cues(5000)
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIVEBEAT_HOME"] = home
        bank = SoundBank()
        for label, chosen in (("empty cache", bank), ("on disk", SoundBank()), ("prepared before", bank)):
            began = time.process_time()
            buffers = {cue.voice.buffer for cue in chosen.prepare(cues)}
            spent_ms = 1000 * (time.process_time() - began)
            print(f"prepare {len(cues)} cues, {len(buffers)} buffers, {label}: {spent_ms:.0f} ms of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", action="store_true", help="print a line for each instrument")
    arguments = parser.parse_args()
    time_preparing()
    figures = {sound.patch: np.array([measure(sound, note) for note in NOTES]) for sound in instruments()}
    for patch, rows in figures.items():
        cents, decibels, _ = rows.T
        worst = np.abs(cents).argmax()
        if arguments.each or abs(cents[worst]) > 5:
            loudness = f"{decibels.min():.1f} to {decibels.max():.1f} dB"
            print(f"{patch:24} {cents[worst]:+5.1f} cents at note {NOTES[worst]}, {loudness}")
    cents, decibels, seconds = np.concatenate(list(figures.values())).T
    print(f"{len(figures)} instruments, {len(cents)} zones")
    print(f"tuning: median {np.median(np.abs(cents)):.2f} cents, worst {np.abs(cents).max():.1f}")
    print("loudness: {:.1f} / {:.1f} / {:.1f} dB (p5 / median / p95)".format(*np.percentile(decibels, [5, 50, 95])))
    print(f"baking a zone: median {1000 * statistics.median(seconds):.1f} ms, worst {1000 * seconds.max():.1f} ms")


if __name__ == "__main__":
    main()
