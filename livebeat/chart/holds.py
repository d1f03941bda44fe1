"""Finishes the notes: a hold lasts as long as its sound does and the rules allow, or else becomes a tap."""

from collections.abc import Sequence
from itertools import groupby

from livebeat.chart.lanes import Press
from livebeat.chart.limits import Limits
from livebeat.chart.notes import Note

_RELEASES_IN_A_BEAT = 4


def finish(presses: Sequence[Press], limits: Limits, clear_by: int) -> list[Note]:
    """The notes by time and lane. No hold lasts beyond the sample `clear_by`."""
    held: list[Press] = []
    for sample, grouped in groupby(presses, lambda press: press.row.sample):
        row = list(grouped)
        if held:
            held = [press for press in held if (press.end_sample or 0) > sample - limits.lane_gap]
            _make_room(held, row, limits)
        held += [press for press in row if press.end_sample]
    notes = [
        Note(
            press.row.sample,
            press.end_sample and _release(press, limits, clear_by),
            press.lane,
            press.cue.track,
            press.hit.cue,
        )
        for press in presses
    ]
    return sorted(notes, key=lambda note: (note.sample, note.lane))


def _make_room(held: list[Press], row: list[Press], limits: Limits) -> None:
    sample = row[0].row.sample
    # The tune's next note ends its last one, however long that rings on.
    spare_keys = 0 if row[0].row.in_focus else limits.keys - len(row)
    for press in held:
        end = press.end_sample or 0
        if any(other.lane == press.lane for other in row):
            end = min(end, sample - limits.lane_gap)
        elif spare_keys == 0:
            end = min(end, sample - limits.row_gap)
        elif end > sample - limits.row_gap:
            spare_keys -= 1
        press.end_sample = end


def _release(press: Press, limits: Limits, clear_by: int) -> int | None:
    """A hold is let go on a sixteenth, so that the release is a part of the rhythm."""
    step = press.row.bar.beat_samples / _RELEASES_IN_A_BEAT
    room = min(press.end_sample or 0, clear_by) - press.row.sample
    length = min(round((room + 2) // step * step), room)  # rounding to samples may leave a length just short
    return press.row.sample + length if length >= limits.shortest_hold else None
