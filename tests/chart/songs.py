"""Schedules for tests: from a song's text, or from random sounds that no song would be kind enough to play."""

import random
from fractions import Fraction

from hypothesis import strategies as st

import livebeat
from livebeat.schedule.cue import RATE, Cue
from livebeat.schedule.grid import Grid
from livebeat.schedule.level import Schedule, schedule_song
from livebeat.schedule.tempo import Tempo
from livebeat.sounds.voice import voice_for

BAND = """
setcpm(124 / 4)
drums: s("bd*4, [~ cp]*2, hh*16")
low: note("<a1 f1 c2 g1>").struct("x ~ x x ~ x x ~").s("sawtooth")
keys: note("<[a3,c4,e4] [f3,a3,c4] [g3,c4,e4] [g3,b3,d4]>").s("triangle").gain(0.5)
tune: n("<[0 2 4 7 4 2 4 ~] [5 4 2 0 2@4] [2 4 6 7 9 7 6 4] [6@2 4 1 1@4]>").scale("A4:minor").s("square")
"""


def scheduled(text, cycles=16):
    return schedule_song(livebeat.loads(text), cycles)


def random_schedule(seed, steps, chance, bpm, beats_per_bar=4, bars=16, changes_tempo=False):
    """Up to four tracks on a grid of `steps` to the bar, each with its own swing, lateness, lengths and silences."""
    rng = random.Random(seed)
    tempo = Tempo(bpm / 60 / beats_per_bar)
    for _ in range(3 * changes_tempo):
        tempo.change(tempo.changes[-1].cycle + rng.uniform(1, 4), tempo.changes[0].cps * rng.uniform(0.7, 1.4))
    cues = []
    for track in rng.sample(["kit", "low", "chords", "high"], rng.randint(1, 4)):
        swing, late = rng.choice([0, 0, 1 / 3]), rng.choice([0, 0, 0, 0.01])
        loop = rng.choice([1, 2, 4, bars])
        for bar in range(rng.choice([0, 0, 3]), bars):
            loop_rng = random.Random(f"{seed} {track} {bar % loop}")
            for step in (step for step in range(steps) if loop_rng.random() < chance):
                cycle = bar + (step + swing * (step % 2)) / steps + late
                sample, cps = tempo.sample_at(cycle), tempo.cps_at(cycle)
                for value in _values(track, loop_rng):
                    voice = voice_for(value, loop_rng.choice([1, 1, 2, 8]) / steps / cps, cps)
                    cues.append(Cue(sample, sample + round(voice.seconds * RATE), track, voice, cycle))
    cues.sort(key=lambda cue: cue.sample)
    return Schedule(tempo, Grid(Fraction(beats_per_bar), beats_per_bar), cues, Fraction(bars))


def _values(track, rng):
    gain = rng.choice([0.2, 0.8, 0.8])
    if track == "kit":
        return [{"s": name, "gain": gain} for name in rng.sample(["bd", "sd", "hh", "cr", "lt"], rng.randint(1, 2))]
    root = {"low": 30, "chords": 52, "high": 70}[track] + rng.randrange(12)
    return [{"s": "sawtooth", "note": root + up, "gain": gain} for up in ([0, 4, 7] if track == "chords" else [0])]


# The arguments of `random_schedule`, which are far shorter in a failure's report than the schedule.
recipes = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 10**6),
        "steps": st.sampled_from([1, 3, 4, 5, 7, 8, 12, 16, 32]),
        "chance": st.sampled_from([0.1, 0.4, 0.8, 1.0]),
        "bpm": st.integers(50, 220),
        "beats_per_bar": st.sampled_from([3, 4, 7]),
        "changes_tempo": st.booleans(),
    }
)
