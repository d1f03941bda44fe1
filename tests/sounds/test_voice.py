import math
import pickle

import pytest
from hypothesis import given

from livebeat.sounds.controls import Envelope
from livebeat.sounds.ignored import ignored_controls
from livebeat.sounds.voice import voice_for
from tests.audio.wild_values import wild_values


def voice(seconds=0.5, **value):
    return voice_for(value, seconds, 0.5)


@pytest.mark.parametrize(
    ("value", "pitch"),
    [
        ({}, 36),
        ({"note": "c3"}, 48),
        ({"note": "eb"}, 51),
        ({"note": "60.5"}, 60.5),
        ({"note": 40, "freq": 440}, 69),
        ({"note": 60, "octave": -1}, 48),
        ({"s": "sawtooth", "n": 7}, 36),
        ({"s": "piano", "note": 72}, 72),
        ({"s": "bd", "note": 72}, None),
        ({"s": "white", "note": 72}, None),
    ],
)
def test_pitch(value, pitch):
    assert voice(**value).pitch == pitch


@pytest.mark.parametrize(
    ("value", "envelope"),
    [
        ({}, (0.001, 0.05, 0.6, 0.01)),
        ({"s": "bd"}, (0.001, 0.001, 1, 0.01)),
        ({"decay": 0.2}, (0.001, 0.2, 0.001, 0.01)),
        ({"release": 0.5}, (0.001, 0.001, 1, 0.5)),
        ({"attack": -1, "sustain": 7, "release": 0}, (0.001, 0.001, 1, 0.01)),
        ({"s": "z_sine", "decay": 0.2}, (0, 0.2, 0.8, 0.1)),
    ],
)
def test_envelope(value, envelope):
    assert voice(**value).envelope == Envelope(*envelope)


@pytest.mark.parametrize(
    "value",
    [
        3,
        "bd",
        None,
        {"s": "~"},
        {"gain": 0},
        {"clip": 0},
        {"note": "h9"},
        {"s": "bd", "speed": 0},
        {"s": "bd", "begin": 1},
    ],
)
def test_what_makes_no_sound_has_no_voice(value):
    assert voice_for(value, 0.5, 0.5) is None


def test_a_silent_event_still_ducks():
    ducker = voice(s="bd", postgain=0, duckorbit=[2, "3"], duckdepth=[1, 0.25])
    assert ducker.level == 0
    assert [(duck.orbit, duck.floor) for duck in ducker.routing.ducks] == [("2", 0.01), ("3", 0.5)]


def test_what_a_chart_reads():
    assert voice(s="bd").level == 1
    assert voice(s="bd", velocity=0.5).level == 0.5
    assert voice(clip=0.5).seconds == 0.25
    assert voice(duration=0.5, clip=2).seconds == 2
    assert [voice(**value).sustains for value in ({}, {"decay": 0.1}, {"decay": 4}, {"s": "bd"})] == [1, 0, 1, 0]


def test_different_effects_with_equal_numbers_differ():
    assert voice(coarse=4) != voice(crush=4)


@pytest.mark.parametrize(
    ("value", "ignored"),
    [
        ({"s": "sawtooth", "note": 40, "cutoff": 300, "lpenv": 2, "room": 1, "roomsize": 3, "color": "red"}, set()),
        ({"s": "sine", "lpenv": 2, "delaytime": 0.1}, {"lpenv", "delaytime"}),
        ({"s": "sine", "n": 3, "speed": 2, "cut": 1}, {"n", "speed", "cut"}),
        ({"s": "bd", "n": 3, "speed": 2, "fmi": 2, "leslie": 1}, {"fmi", "leslie"}),
        ({"s": "sine", "fmh": 2, "vibmod": 1, "pcurve": 1}, {"fmh", "vibmod", "pcurve"}),
        ({"s": "sine", "fmi": 1, "fmh": 2, "vib": 4, "vibmod": 1, "penv": 2, "pcurve": 1}, set()),
        ({"s": "bd", "cutoff": 300, "drive": 2, "fanchor": 1, "loopEnd": 0.5}, {"drive", "fanchor", "loopEnd"}),
        ({"cutoff": 300, "drive": 2, "ftype": 1, "fanchor": 1, "lpenv": 2, "room": 1, "roomfade": 1}, set()),
        ({"note": 60, "freq": 300}, {"note"}),
    ],
)
def test_ignored_controls(value, ignored):
    assert ignored_controls(value) == ignored


def numbers(part):
    if isinstance(part, tuple):
        return [found for item in part for found in numbers(item)]
    return [part] if isinstance(part, float) else []


@given(wild_values())
def test_any_value_gives_finite_numbers_that_pickle(value):
    made = voice_for(value, 0.5, 0.5)
    assert ignored_controls(value) <= value.keys()
    assert all(map(math.isfinite, numbers(made)))
    assert hash(pickle.loads(pickle.dumps(made))) == hash(made)
