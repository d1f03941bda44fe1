"""The ways to play a level. A mode is rules here, plus a view in `ui`."""

from collections.abc import Callable
from typing import NamedTuple

from livebeat.chart.notes import Note
from livebeat.rules.base import Rules
from livebeat.rules.lanes import LaneRules


class Mode(NamedTuple):
    name: str
    title: str
    description: str
    rules: Callable[[list[Note], float], Rules]  # from the notes to be played and the speed


MODES = {
    mode.name: mode
    for mode in (Mode("lanes", "Lanes", "Notes come down a highway: press each as it meets the line.", LaneRules),)
}
