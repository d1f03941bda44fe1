"""Event values that no sensible song has."""

import math

from hypothesis import strategies as st

from livebeat.sounds.effects import CURVES, READERS
from livebeat.sounds.routing import ROUTING_CONTROLS
from livebeat.sounds.sources import SYNTHS, controls_of

SWITCHES = sorted({key for reader in READERS for key in reader.switches} | {*ROUTING_CONTROLS, "fmi", "vib", "penv"})
SETTINGS = sorted(
    {"gain", "velocity", "clip", "duration", "attack", "decay", "sustain", "release"}.union(
        controls_of(None) - {"bank"},
        *(synth.controls for synth in SYNTHS.values()),
        *(reader.settings for reader in READERS),
        *ROUTING_CONTROLS.values(),
    )
)
ODD = [math.nan, math.inf, -math.inf, 1e300, -1e300, 1e-300, 10**400, None, True, "", "a", "ladder", [], [1, "x"], {}]
NUMBERS = [0, 1, -1, 0.001, 0.5, 2, 3, 50, 440, 23_999, 1e9]


@st.composite
def wild_values(draw):
    anything = st.sampled_from(NUMBERS) | st.sampled_from(ODD + list(CURVES))
    value = draw(st.dictionaries(st.sampled_from(SWITCHES), st.sampled_from(NUMBERS), min_size=2, max_size=8))
    value |= draw(st.dictionaries(st.sampled_from(SETTINGS + SWITCHES), anything, min_size=8, max_size=30))
    return value | {"s": draw(st.sampled_from([*SYNTHS, "bd", "bd", "piano"]))}
