"""Words that attach a modulator to a control."""

from functools import partial
from typing import Any

from livebeat.language.vocabulary.registry import GLOBALS, Topic
from livebeat.language.vocabulary.shorthands import control_key
from livebeat.pattern.combine import combine_left
from livebeat.pattern.core import Pattern, pure
from livebeat.pattern.errors import PatternError
from livebeat.pattern.joins import together
from livebeat.pattern.values import as_controls, paid_for

_COMMON = {"c": "control", "sc": "subControl", "dep": "depth", "dr": "depth", "da": "depthabs"}
_SHORT_NAMES = {
    "lfo": _COMMON | {"r": "rate", "dc": "dcoffset", "sh": "shape", "sk": "skew", "cu": "curve", "s": "sync"},
    "env": _COMMON
    | {"a": "attack", "att": "attack", "d": "decay", "dec": "decay", "s": "sustain", "sus": "sustain"}
    | {"r": "release", "rel": "release", "ac": "acurve", "dc": "dcurve", "rc": "rcurve"},
    "bmod": _COMMON | {"b": "bus"},
}
_IDS = "__ids"  # Strudel's own bookkeeping, which its values hold beside the modulators


def modulate(pattern: Pattern, kind: Any, settings: Any = None, name: Any = None) -> Pattern:
    """Without a `control` setting, it takes the control that was set last."""
    if not isinstance(kind, str) or kind not in _SHORT_NAMES or not isinstance(settings or {}, dict):
        raise PatternError("expected lfo, env or bmod, with settings such as { depth: 2 }")
    named = {_SHORT_NAMES[kind].get(key, key): setting for key, setting in (settings or {}).items()}
    varying = {key: setting for key, setting in named.items() if type(setting) is Pattern}

    def attach(value: Any, chosen: tuple[Any, ...]) -> dict[str, Any]:
        controls = as_controls(value)
        modulators = controls.get(kind, {_IDS: {}})
        slot = str(len(modulators) - 1 if chosen[0] is None else chosen[0])
        entry = modulators.get(slot, _latest_control(controls)) | paid_for(
            named | dict(zip(varying, chosen[1:], strict=True))
        )
        if "control" in named:
            entry["control"] = control_key(entry["control"])
        return controls | {kind: modulators | {slot: entry}}

    return combine_left(pattern, together([name, *varying.values()]), attach)


def _latest_control(controls: dict[str, Any]) -> dict[str, Any]:
    if not controls:
        return {}
    key = list(controls)[-1]
    return {"control": f"{key}_{list(controls[key])[-1]}" if key in _SHORT_NAMES else key}


def _attach(kind: str, pattern: Pattern, settings: Any = None, name: Any = None, *_: Any) -> Pattern:
    return modulate(pattern, kind, settings, name)


T = Topic("Modulators")
T.plain_method(
    "modulate",
    "kind, settings?, name?",
    modulate,
    "`lfo`, `env` or `bmod`, by name.",
    "s(\"saw\").lpf(700).modulate('lfo', { rate: 3 })",
)
for _kind, _source, _settings in (
    ("lfo", "a slow wave", "rate: 3"),
    ("env", "an envelope", "decay: 0.2"),
    ("bmod", "a bus's sound", "bus: 2"),
):
    T.plain_method(
        _kind,
        "settings?, name?",
        partial(_attach, _kind),
        f"In Strudel, moves the control before it by {_source}.",
        f's("saw").lpf(700).{_kind}({{ {_settings} }})',
    )
    GLOBALS[_kind] = partial(_attach, _kind, pure({}))
