"""Words that pick patterns from a list, and notes from a chord."""

from functools import partial
from typing import Any

from livebeat.language.vocabulary.registry import GLOBALS, METHODS, Topic
from livebeat.pattern import joins, picking
from livebeat.pattern.core import Pattern, reify

_JOINS = {
    ("pick", "pickmod"): (
        joins.inner,
        "Plays the pattern that each value names: by number from a list, or by name from an object.",
    ),
    ("pickOut", "pickmodOut"): (joins.outer, "Like `pick`, keeping this pattern's rhythm."),
    ("pickRestart", "pickmodRestart"): (
        joins.restart,
        "Like `pick`; the picked pattern starts from its beginning each time.",
    ),
    ("pickReset", "pickmodReset"): (
        joins.reset,
        "Like `pick`; the picked pattern's current cycle starts again each time.",
    ),
    ("inhabit pickSqueeze", "inhabitmod pickmodSqueeze"): (
        joins.squeeze,
        "Like `pick`; a cycle of the picked pattern fills each event.",
    ),
}

T = Topic("Picking")
for (_names, _wrapping_names), (_join, _description) in _JOINS.items():
    _name, _wrapping = _names.split()[0], _wrapping_names.split()[0]
    T.method(
        _names,
        "patterns",
        partial(picking.pick, join=_join),
        _description,
        f's("<low [low high]>".{_name}({{low: "bd lt", high: "hh*3"}}))',
    )
    T.method(
        _wrapping_names,
        "patterns",
        partial(picking.pick, join=_join, wrap=True),
        f"Like `{_name}`; a number past the end of the list goes round.",
        f's("0 <1 2>".{_wrapping}(["bd lt", "hh*3"]))',
    )
T.method(
    "pickF",
    "indices, functions",
    picking.pick_function,
    "Applies the function that a pattern of numbers picks.",
    's("bd hh cp hh").pickF("<0 1>", [ply(2), rev])',
    patterned=False,
)
T.method(
    "pickmodF",
    "indices, functions",
    partial(picking.pick_function, wrap=True),
    "Like `pickF`; a number past the end of the list goes round.",
    's("bd hh cp hh").pickmodF("<0 1 2>", [ply(2), rev])',
    patterned=False,
)
T.method(
    "arp",
    "indices",
    picking.arp,
    "Plays the notes of each chord by number, counted from 0.",
    'note("<[d,f,a] [c,e,g]>").arp("0 2 1 2")',
    patterned=False,
)


def _pick(first: Any, second: Any = None, *_: Any) -> Any:
    """The list may come before the pattern or after it."""
    if second is None:
        return partial(_pick, first)
    options, pattern = (second, first) if isinstance(second, list | dict) else (first, second)
    return METHODS["pick"](reify(pattern), options)


def _squeeze(pattern: Any, options: Any, *_: Any) -> Pattern:
    return picking.pick(reify(pattern), options, joins.squeeze, wrap=True)


GLOBALS.update(pick=_pick, squeeze=_squeeze)
