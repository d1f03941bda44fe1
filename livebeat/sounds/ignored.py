"""Finds the controls of an event that make no difference to its sound."""

from typing import Any

from livebeat.sounds.controls import Envelope, number
from livebeat.sounds.effects import FILTER_SWEEP_CONTROLS, READERS, filter_model
from livebeat.sounds.routing import ROUTING_CONTROLS
from livebeat.sounds.sources import SOURCE_SWITCHES, controls_of
from livebeat.sounds.voice import sound_of

_OF_EVERY_SOUND = frozenset({"s", "gain", "velocity", "clip", "duration", "nudge", "cps", *Envelope._fields})
# These are for the eye, or have done their work before a sound is made.
_NOT_FOR_SOUND = frozenset({"anchor", "chord", "color", "dictionary", "label", "markcss", "mode", "offset", "scale"})
_SWITCHES = SOURCE_SWITCHES | {"fanchor": FILTER_SWEEP_CONTROLS}


def ignored_controls(value: Any) -> set[str]:
    if not isinstance(value, dict):
        return set()
    heeded = set(controls_of(sound_of(value).synth))
    for switches, settings, _ in READERS:
        if not switches.isdisjoint(value):
            heeded |= switches | settings
    for switch, settings in ROUTING_CONTROLS.items():
        if switch in value:
            heeded |= {switch, *settings}
    heeded -= {key for key, switches in _SWITCHES.items() if switches.isdisjoint(value)}
    if filter_model(value) != "ladder":
        heeded.discard("drive")
    if number(value, "freq", 0.0, 0, 1):
        heeded.discard("note")
    ignored = value.keys() - heeded - _OF_EVERY_SOUND - _NOT_FOR_SOUND
    return {key for key in ignored if not key.startswith("_") and value[key] is not None}
