"""Words that set several controls at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from livebeat.language.vocabulary.registry import GLOBALS, METHODS, WORDS, Topic
from livebeat.pattern.combine import combine_both, combine_left
from livebeat.pattern.concat import as_pattern
from livebeat.pattern.controls import namer, set_control
from livebeat.pattern.core import Pattern, cut_at_cycles, pure, reify
from livebeat.pattern.errors import PatternError
from livebeat.pattern.joins import together
from livebeat.pattern.operators import numeral
from livebeat.pattern.tonal.notes import hz_to_midi
from livebeat.pattern.values import as_controls, describe, finite, is_true, paid_for, round_half_up, tidy, to_number

_HIGHEST_PIANO_NOTE = 108
_DISTORTIONS = {
    "soft": "rounds the peaks off",
    "hard": "cuts the peaks flat",
    "cubic": "bends the wave on a cubic curve",
    "diode": "clips as a pair of diodes does",
    "asym": "clips one half of the wave more",
    "fold": "folds the peaks back",
    "sinefold": "folds the wave on a sine curve",
    "chebyshev": "adds harmonics by Chebyshev polynomials",
}


def control_key(name: Any) -> str:
    """The key that a control writes, from any of its names."""
    if not isinstance(name, str):
        raise PatternError(f"expected the name of a control, not {describe(name)}")
    return WORDS[name].keys[0] if name in WORDS and WORDS[name].keys else name


def _parts(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _setter(keys: str, missing: Callable[[Any], Any] | None = None) -> Callable[[Pattern, Any], Pattern]:
    """Sets controls from `a:b:c`. `missing` makes a second part from the first."""

    def build(pattern: Pattern, value: Any) -> Pattern:
        parts = _parts(value)
        parts = [*parts, missing(parts[0])] if missing else parts
        for key, part in zip(keys.split(), parts, strict=False):
            pattern = set_control(pattern, part, namer((key,)))
        return pattern

    return build


def _name_parts(pattern: Pattern, names: Any) -> Pattern:
    keys = [control_key(name) for name in _parts(names)]
    return pattern.map(lambda value: dict(zip(keys, _parts(paid_for(value)), strict=False)))


def _piano(value: Any) -> dict[str, Any]:
    controls = as_controls(value)
    if "freq" not in controls and "note" not in controls:
        raise PatternError("piano() needs notes: put note(...) or scale(...) before it")
    pitch = hz_to_midi(finite(controls["freq"])) if "freq" in controls else numeral(controls["note"])
    place = min(round_half_up(pitch) / _HIGHEST_PIANO_NOTE, 1) * 0.5 + 0.25
    pan = to_number(controls["pan"]) if is_true(controls.get("pan")) else 1
    return controls | {"clip": controls.get("clip", 1), "s": "piano", "release": 0.1, "pan": pan * place}


def _distort(kind: str, pattern: Pattern, amounts: Any) -> Pattern:
    name = namer(("distort", "distortvol", "distorttype"))
    return set_control(
        pattern, amounts, lambda value: name([*value, kind] if type(value) is list else [value, 1, kind])
    )


def _list_control(key: str, pattern: Pattern, values: Any) -> Pattern:
    lists = together(values, combine_both).map(list) if isinstance(values, list) and values else reify(values)
    return set_control(pattern, lists, namer((key,)))


def _colour(pattern: Pattern, hue: Any, saturation: Any, lightness: Any, *alpha: Any) -> Pattern:
    parts = [f"{tidy(finite(hue))}turn", *(f"{tidy(finite(share) * 100)}%" for share in (saturation, lightness))]
    parts += [str(tidy(finite(share))) for share in alpha]
    return pattern.edit({"color": f"hsl{'a' * len(alpha)}({','.join(parts)})"})


def _chain_effects(pattern: Pattern, *effects: Any) -> Pattern:
    def chained(value: Any, chain: tuple[Any, ...]) -> dict[str, Any]:
        controls = as_controls(value)
        return controls | {"FX": paid_for([*controls.get("FX", []), *chain])}

    return combine_left(pattern, together(effects, combine_both), chained) if effects else pattern


def _standalone(name: str, *arguments: Any) -> Any:
    return METHODS[name](pure({}), *arguments)


T = Topic("Several controls at once")
T.method(
    "as",
    "names",
    _name_parts,
    "Names the parts of values such as `c:0.5` as controls.",
    '"d:0.9 f:0.4".as("note:gain")',
)
T.method(
    "adsr",
    "attack:decay:sustain:release",
    _setter("attack decay sustain release"),
    "Sets the whole volume envelope.",
    'note("c g").s("square").adsr("0.02:0.2:0.3:0.4")',
)
T.method(
    "ad",
    "attack:decay",
    _setter("attack decay", lambda first: first),
    "Sets attack and decay.",
    'note("c g").s("square").ad("0.01:0.3")',
)
T.method(
    "ds",
    "decay:sustain",
    _setter("decay sustain", lambda _: 0),
    "Sets decay and sustain.",
    'note("c g").s("square").ds("0.2:0.1")',
)
T.method(
    "ar",
    "attack:release",
    _setter("attack release", lambda first: first),
    "Sets attack and release.",
    'note("c g").s("square").ar("0.1:0.5")',
)
T.method(
    "control",
    "number:value",
    _setter("ccn ccv"),
    "A MIDI control change. It has no effect here.",
    'note("c").control("74:0.5")',
)
T.method(
    "sysex",
    "id:data",
    _setter("sysexid sysexdata"),
    "A MIDI system message. It has no effect here.",
    'note("c").sysex("67:1")',
)
T.method(
    "piano",
    "",
    lambda pattern: pattern.edit(_piano, detail=cut_at_cycles),
    "Plays the notes on the piano, the low ones to the left.",
    'note("c2 g3 e5").piano()',
)
T.method(
    "hsl",
    "hue, saturation, lightness",
    _colour,
    "Sets `color` from three numbers between 0 and 1.",
    's("bd cp").hsl(0.6, 1, 0.5)',
)
T.method(
    "hsla",
    "hue, saturation, lightness, opacity",
    _colour,
    "Like `hsl`, with opacity.",
    's("bd cp").hsla(0.6, 1, 0.5, 0.8)',
)
T.plain_method(
    "partials",
    "levels",
    partial(_list_control, "partials"),
    "The level of each harmonic of a wave.",
    'note("c2").s("saw").partials([1, 0.2, "0 0.7"])',
)
T.plain_method(
    "phases",
    "phases",
    partial(_list_control, "phases"),
    "The phase of each harmonic, from 0 to 1.",
    'note("c2").s("saw").partials([1, 1]).phases([0, 0.25])',
)
T.plain_method(
    "FX", "...effects", _chain_effects, "In Strudel, a chain of further effects.", 's("cp*2").FX(lpf(900), room(0.3))'
)
for _kind, _effect in _DISTORTIONS.items():
    T.plain_method(
        _kind,
        "amount:volume",
        partial(_distort, _kind),
        f"Distortion that {_effect}.",
        f'note("c2*2").s("sine").{_kind}("2:0.5")',
    )
    GLOBALS[_kind] = partial(_standalone, _kind)
for _key in ("partials", "phases"):
    GLOBALS[_key] = lambda values=None, *_, key=_key: as_pattern(values).map(namer((key,)))
