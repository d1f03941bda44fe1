"""Eight-bar tunes: a motif and its reply, bent to fit each chord, with a half close and a full one."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from livebeat.compose.dice import Dice
from livebeat.compose.harmony import Key, is_chord_tone
from livebeat.compose.material import PACES

BAR_STEPS = 16
PITCHES = range(64, 87)
_HALF_BAR = BAR_STEPS // 2
_LONG_STEPS = 3
_CLOSE = "x-----.."
# Steps along the scale. A leap comes with the step back that fills it in.
_GESTURES = ((1, 1), (1, 1, 1), (1,), (2,), (2, 2), (0, 1), (0, 2), (1, -1), (2, -1), (3, -1), (4, -1, -1), (1, 2))
_TRITONE_COST, _WRONG_WAY_COST, _INTERVAL_COST = 12, 5, 3


class Note(NamedTuple):
    step: int  # sixteenths from the start of its bar
    length: int
    degree: int


Tune = list[list[Note]]


class Figure(NamedTuple):
    """A bar of melody, before it meets a chord."""

    rhythm: str
    moves: tuple[int, ...]  # the wished step to each note after the first


class Motif(NamedTuple):
    call: Figure
    reply: Figure
    close: Figure


class _Slot(NamedTuple):
    """A note whose degree is still open."""

    degrees: list[int]
    root: int
    move: int | None  # None for the first of a bar
    pitch: int  # the height that it is drawn to


def invent_motif(dice: Dice, pace: int) -> Motif:
    """The same dice give the same contour at every pace."""
    contours = [tuple(islice(_moves(dice), BAR_STEPS)) for _ in Motif._fields]
    cells, endings = PACES[pace]
    head = dice.pick(cells)
    rhythms = head + dice.pick(cells), dice.pick([head, dice.pick(cells)]) + dice.pick(endings), head + _CLOSE
    return Motif(*map(Figure, rhythms, contours, strict=False))


def write_tune(motif: Motif, key: Key, roots: Sequence[int], pitch: int) -> Tune:
    """A question and an answer that begin alike, around `pitch`. The answer peaks and then lands on its last root."""
    call, reply, close = motif
    upturned = Figure(call.rhythm, tuple(-move for move in call.moves))
    figures = (call, reply, call, close, call, reply, upturned, close)
    heights = (0, 0, 2, -1, 0, 0, 6, 0)
    bars = [
        _slots(figure, key, root, pitch + height) for figure, root, height in zip(figures, roots, heights, strict=True)
    ]
    bars[3][-1].degrees[:] = [degree for degree in bars[3][-1].degrees if degree % 7]
    bars[7][-1].degrees[:] = [degree for degree in bars[7][-1].degrees if degree % 7 == roots[7]]
    question = _fit([slot for bar in bars[:4] for slot in bar], key)
    for slot, degree in zip(bars[4] + bars[5], question, strict=False):
        slot.degrees[:] = [degree]
    degrees = iter(question + _fit([slot for bar in bars[4:] for slot in bar], key))
    return [[Note(step, length, next(degrees)) for step, length in _spans(figure.rhythm)] for figure in figures]


def _moves(dice: Dice) -> Iterator[int]:
    """Gestures that wander, and turn back once they have strayed."""
    height = 0
    while True:
        direction = dice.pick((1, -1)) if abs(height) < 2 else -1 if height > 0 else 1
        for move in dice.pick(_GESTURES):
            height += direction * move
            yield direction * move


def _spans(rhythm: str) -> list[tuple[int, int]]:
    return [(note.start(), len(note[0])) for note in re.finditer("x-*", rhythm)]


def _slots(figure: Figure, key: Key, root: int, pitch: int) -> list[_Slot]:
    """Only a short note on a weak beat, in the middle of a bar's line, may lie outside the chord."""
    spans = _spans(figure.rhythm)
    scale = key.degrees(PITCHES)
    slots = []
    for (step, length), move in zip(spans, (None, *figure.moves), strict=False):
        is_exposed = move is None or step % _HALF_BAR == 0 or length >= _LONG_STEPS or step == spans[-1][0]
        degrees = [degree for degree in scale if is_chord_tone(degree, root) or not is_exposed]
        slots.append(_Slot(degrees, root, move, pitch))
    return slots


def _fit(slots: Sequence[_Slot], key: Key) -> list[int]:
    """The line that strays least from the wished moves and heights, by dynamic programming."""
    pitches = {degree: key.pitch(degree) for degree in key.degrees(PITCHES)}

    def strain(slot: _Slot, degree: int) -> int:
        return abs(pitches[degree] - slot.pitch) // (1 if slot.move is None else 3)

    def cost(slot: _Slot, before: int, degree: int) -> int:
        move = degree - before
        awkward = _TRITONE_COST * (abs(pitches[degree] - pitches[before]) == 6) + max(abs(move) - 3, 0) ** 2 * 2
        if slot.move is None:
            return awkward + abs(move)
        is_wrong_way = move * slot.move <= 0 and move != slot.move
        return awkward + _INTERVAL_COST * abs(move - slot.move) + _WRONG_WAY_COST * is_wrong_way

    lines = [(strain(slots[0], degree), [degree]) for degree in slots[0].degrees]
    for slot in slots[1:]:
        extended = []
        for degree in slot.degrees:
            ways = [
                (total + cost(slot, line[-1], degree), line) for total, line in lines if _may(slot, line[-1], degree)
            ]
            if ways:
                total, line = min(ways)
                extended.append((total + strain(slot, degree), [*line, degree]))
        lines = extended
    return min(lines)[1]


def _may(slot: _Slot, before: int, degree: int) -> bool:
    """A note outside the chord is reached by step and left by step."""
    return (
        slot.move is None
        or abs(degree - before) == 1
        or (is_chord_tone(before, slot.root) and is_chord_tone(degree, slot.root))
    )
