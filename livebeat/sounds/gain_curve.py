"""The controls that a song's `setGainCurve` bends, as measured from Strudel's sound."""

import math
from collections.abc import Callable
from typing import Any

from livebeat.sounds.controls import number
from livebeat.sounds.voice import DEFAULT_GAIN

# Defaults are bent too, so these controls count even where the song does not give them.
_ALWAYS = {"gain": DEFAULT_GAIN, "velocity": 1.0, "postgain": 1.0, "dry": None, "delay": None}
_OF_EFFECTS = {"shape": "shapevol", "distort": "distortvol", "tremolo": "tremolodepth", "tremolosync": "tremolodepth"}


def with_gain_curve(value: Any, curve: Callable[[float], float]) -> Any:
    if not isinstance(value, dict):
        return value
    defaults = _ALWAYS | {level: 1.0 for effect, level in _OF_EFFECTS.items() if effect in value}
    levels = {key: number(value, key, default, -math.inf, math.inf) for key, default in defaults.items()}
    return value | {key: curve(level) for key, level in levels.items() if level is not None}
