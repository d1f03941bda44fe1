"""Moves the few notes that it takes for a whole chart to use every lane and both hands."""

from collections.abc import Sequence

from livebeat.chart.lanes import Press
from livebeat.chart.limits import claim

_LEAST_NOTES = 64
_MOST_FOR_A_HAND = 0.64  # the rule is 65%


def balance(presses: Sequence[Press], lanes: int, lane_gap: int) -> None:
    """The middle one of an odd number of lanes belongs to neither hand."""
    if len(presses) < _LEAST_NOTES:
        return
    samples: list[list[int]] = [[] for _ in range(lanes)]
    for press in presses:
        samples[press.lane].append(press.row.sample)

    def move(press: Press, lane: int) -> bool:
        if len(samples[press.lane]) == 1 or not claim(samples[lane], press.row.sample, lane_gap):
            return False
        samples[press.lane].remove(press.row.sample)
        press.lane = lane
        return True

    for unused in [lane for lane in range(lanes) if not samples[lane]]:
        for group in _least_missed(presses, unused):
            if sum([move(press, unused) for press in group]):
                break

    def count(hand: range) -> int:
        return sum(len(samples[lane]) for lane in hand)

    # Each hand's lanes run from the centre outwards.
    light, heavy = sorted([range(lanes // 2 - 1, -1, -1), range((lanes + 1) // 2, lanes)], key=count)

    def is_lopsided() -> bool:
        return count(heavy) > _MOST_FOR_A_HAND * (count(heavy) + count(light))

    if is_lopsided():
        for group in _least_missed([press for press in presses if press.lane in heavy], light[0]):
            for press in group:
                any(move(press, lane) for lane in light if count(heavy) > count(light))
            if not is_lopsided():
                break


def _least_missed(presses: Sequence[Press], towards: int) -> list[list[Press]]:
    """Notes that repeat each other in a phrase move together: backing first, then those with the least way to go."""
    groups: dict[tuple[bool, int, int, int, int], list[Press]] = {}
    for press in presses:
        key = press.has_right_of_way, abs(press.lane - towards), -press.row.bar.phrase, -press.row.tick, press.lane
        groups.setdefault(key, []).append(press)
    return [groups[key] for key in sorted(groups)]
