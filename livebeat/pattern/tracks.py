"""The parts and the length of a song that has no labels, as its variables, stacks and arrangements show them."""

import math
from itertools import chain
from typing import Any

from livebeat.pattern.concat import in_turn
from livebeat.pattern.core import Part, Pattern, reify
from livebeat.pattern.errors import PatternError, context, spend
from livebeat.pattern.time import ratio

_LEAST_FORM_CYCLES = 16


def named(pattern: Pattern, name: str) -> Pattern:
    """The pattern as the value of a variable."""
    twin = pattern.copy()
    twin.name = name
    return twin


def derived[Result](result: Result, source: Any) -> Result:
    """What a method made of `source` goes by the same name, and has its length and parts unless it says otherwise."""
    if type(source) is not Pattern or not (source.name or source.length or source.parts):
        return result
    if not isinstance(result, Pattern):
        return result
    twin = result.copy()
    twin.name, twin.length, twin.parts = source.name, result.length or source.length, result.parts or source.parts
    return twin  # type: ignore[return-value]


def as_form(switch: Pattern) -> Pattern:
    """A row that picks or masks parts, which if it is long lays out the song as an arrangement does."""
    if switch.period < _LEAST_FORM_CYCLES or switch.length:
        return switch
    twin = switch.copy()
    twin.length = switch.period
    return twin


def arrange(*sections: Any) -> Pattern:
    """Plays each [cycles, pattern] in turn."""
    if not all(isinstance(section, list) and len(section) >= 2 for section in sections):
        raise PatternError("arrange() expects sections such as [4, pattern]")
    slots = [(_section(reify(section[1])), ratio(section[0]), ratio(section[0])) for section in sections]
    length = sum(cycles for _, cycles, _ in slots)
    arranged = in_turn(slots, length).copy()
    context.memory["has_arrange"] = True
    arranged.length = max(length, 0)
    parts = (pattern.parts or [Part(None, pattern, math.ceil(cycles))] for pattern, cycles, _ in slots if cycles > 0)
    arranged.parts = tuple(dict.fromkeys(chain.from_iterable(parts)))
    spend(len(arranged.parts))
    return arranged


def _section(pattern: Pattern) -> Pattern:
    """A variable that is a track in some stack is the same track when it plays alone."""
    name = pattern.name
    if name is None:
        return pattern
    if pattern.stem:
        section = pattern.edit(None, track=name)
        section.parts = (Part(name, section),)
    else:
        section = pattern.with_haps(lambda haps: [hap if hap[6] else (*hap[:6], name) for hap in haps])
        section.parts = pattern.parts
    return section
