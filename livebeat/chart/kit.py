"""Lanes for drums: each keeps its own through a phrase, or trills on a pair."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from livebeat.chart.parts import BACKBONE

_TOWARDS_PARTNER = 0.4
_BACKBONE_ROOM = 4  # makes the other drums share lanes with each other before they share with these


def lay_out(
    drums: Mapping[tuple[str, str], list[int]], hurried: int, usage: Sequence[int]
) -> dict[tuple[str, str], float]:
    """A place for each drum, given by role and name with its samples in the phrase.

    A place lies a little to one side of its lane, towards the lane that takes over when a hit comes within
    `hurried` samples of the last. The layout is mirrored or turned to favour lanes with little `usage`.
    """
    lanes = len(usage)
    trills = {drum: _is_trill(samples, hurried) and lanes > 1 for drum, samples in drums.items()}
    from_centre = sorted(range(lanes), key=lambda lane: abs(2 * lane + 1 - lanes))
    crowding, notes = [0.0] * lanes, [0.0] * lanes
    places = {}
    for drum in sorted(drums, key=lambda drum: (not trills[drum], drum[0] not in BACKBONE, drum)):
        width = 1 + trills[drum]
        lane = min((at for at in from_centre if at + width <= lanes), key=lambda at: sum(crowding[at : at + width]))
        places[drum] = lane, 1 if trills[drum] or 2 * lane >= lanes else -1
        for taken in range(lane, lane + width):
            notes[taken] += len(drums[drum]) / width
            crowding[taken] += len(drums[drum]) / width * (_BACKBONE_ROOM if drum[0] in BACKBONE else 1)

    def moved(lane: int, turn: int, side: int) -> int:
        return (lane + turn) % lanes if side > 0 else lanes - 1 - (lane + turn) % lanes

    turns = range(lanes) if 0 in notes else [0]
    turn, side = min(
        ((turn, side) for turn in turns for side in (1, -1)),
        key=lambda way: sum(usage[moved(lane, *way)] * count for lane, count in enumerate(notes)),
    )
    return {
        drum: moved(lane, turn, side) + _TOWARDS_PARTNER * partner * side for drum, (lane, partner) in places.items()
    }


def _is_trill(samples: list[int], hurried: int) -> bool:
    return sum(after - before < hurried for before, after in pairwise(samples)) > len(samples) / 4
