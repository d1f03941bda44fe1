"""Picks patterns from a list or by name, and notes from chords."""

import math
from collections.abc import Callable
from typing import Any

from livebeat.pattern import joins
from livebeat.pattern.core import FLUID, NEVER, SILENCE, Pattern, by_cycle, reify, transformed
from livebeat.pattern.errors import PIECES, PatternError, context, warn
from livebeat.pattern.haps import MAX_ADDED_LOCATIONS, Hap
from livebeat.pattern.tracks import as_form
from livebeat.pattern.values import describe, round_half_up, tidy, to_number


def pick(pattern: Pattern, options: Any, join: joins.Join = joins.inner, wrap: bool = False) -> Pattern:
    """An index past either end of a list takes that end, or with `wrap` goes round."""
    if not isinstance(options, list | dict):
        raise PatternError(f"expected a list or an object of patterns to pick from, not {describe(options)}")
    if not options:
        return SILENCE
    listed = isinstance(options, list)
    table = {key: reify(item) for key, item in (options.items() if isinstance(options, dict) else enumerate(options))}

    def choose(value: Any) -> Pattern:
        key = _index(value, len(table), wrap) if listed else _name(value)
        if key not in table:
            warn(f"there is nothing to pick for {describe(value)}")
        return table.get(key, SILENCE)

    picked = joins.bind(pattern, choose, join, {option.period for option in table.values()}).copy()
    picked.length = as_form(pattern).length
    return picked


def _index(value: Any, length: int, wrap: bool) -> int | None:
    number = round_half_up(to_number(value))
    if not math.isfinite(number):
        return None
    return int(number % length if wrap else min(max(number, 0), length - 1))


def _name(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(_name, value))
    if isinstance(value, bool):
        return str(value).lower()
    return str(tidy(value) if isinstance(value, float) else value)


def pick_function(pattern: Pattern, indices: Any, functions: Any, wrap: bool = False) -> Pattern:
    if type(indices) is list:  # either may come first
        indices, functions = functions, indices
    return joins.patterned(transformed, pattern, [pick(reify(indices), functions, wrap=wrap)])


def collect(pattern: Pattern, present: Callable[[list[Hap]], Any] | None = None) -> Pattern:
    """Makes one hap of the haps that start and stop together. Its value is their list, or `present` of it.

    As in Strudel, the pieces of a chord that one query meets all count as its notes, and only the first is given.
    Strudel plays in slices too short for that to matter much, so a song can ask for `whole_chords` to be heard.
    """

    def chords(haps: list[Hap]) -> list[Hap]:
        groups: dict[tuple[Any, Any], list[Hap]] = {}
        for hap in haps:
            groups.setdefault(hap[:2], []).append(hap)
        if any(group[0][2] != group[-1][2] for group in groups.values()):
            context.memory.setdefault("cut_chords", set()).add(context.site)
        return [(*group[0][:4], (present or list)(group), (), group[0][6]) for group in groups.values()]

    period = NEVER if present else None  # a replay would show the song the first period's times
    if context.memory.get("whole_chords"):
        whole = pattern.with_haps(chords, period)
        return Pattern(by_cycle(whole.query), whole.period)
    in_pieces = pattern.in_detail(PIECES)
    is_uncut = joins.survey(in_pieces, lambda haps: all(hap[:2] == hap[2:4] for hap in haps))
    return (pattern if is_uncut else Pattern(in_pieces.query, FLUID)).with_haps(chords, period).with_steps(None)


def arp(pattern: Pattern, indices: Any) -> Pattern:
    def note(chord: list[Hap], index: Any) -> Any:
        number = to_number(index)
        if number % 1 != 0:
            raise PatternError(f"arp expects whole numbers, counted from 0, not {describe(index)}")
        return chord[int(number) % len(chord)]

    return unpack(joins.combine_joined(collect(pattern), reify(indices), joins.inner, note))


def unpack(pattern: Pattern) -> Pattern:
    """For a pattern whose values are haps: their values, at this pattern's times."""
    return pattern.with_haps(
        lambda haps: [
            (start, stop, first, last, note[4], note[5] + places[:MAX_ADDED_LOCATIONS], note[6] or track)
            for start, stop, first, last, note, places, track in haps
        ]
    )
