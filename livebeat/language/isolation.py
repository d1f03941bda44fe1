"""Lets one track be queried though another is at fault, where a stack or all() has joined them into one pattern."""

from typing import TYPE_CHECKING

from livebeat.pattern.core import Pattern
from livebeat.pattern.errors import FAULTS, MAX_EVENTS_PER_CYCLE, context
from livebeat.pattern.haps import Hap
from livebeat.pattern.time import Time

if TYPE_CHECKING:
    from livebeat.language.host import SongRealm


def shielded(realm: SongRealm, track: str, pattern: Pattern) -> Pattern:
    """The pattern, silent where it is at fault, unless it is the realm's isolated track or a part of that."""
    if realm.isolated is None:
        return pattern
    is_isolated, broken = track == realm.isolated, False

    def query(begin: Time, end: Time) -> list[Hap]:
        nonlocal broken
        if is_isolated or realm.isolated_depth:
            realm.isolated_depth += 1
            try:
                return pattern.query(begin, end)
            finally:
                realm.isolated_depth -= 1
        steps_left = context.steps_left
        try:
            haps = [] if broken else pattern.query(begin, end)
        except FAULTS:
            haps, broken = [], True  # for good: a runaway would take as long to stop in every cycle
        context.steps_left = steps_left
        return haps if len(haps) < MAX_EVENTS_PER_CYCLE else []

    shield = Pattern(query, steps=pattern.steps)
    shield.name, shield.stem, shield.length = pattern.name, pattern.stem, pattern.length
    return shield
