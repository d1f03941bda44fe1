"""The ways to play a level. A mode is an entry here, plus a view in `ui.play_screen.VIEWS`."""

from collections.abc import Callable
from enum import Flag, auto
from typing import TYPE_CHECKING, NamedTuple

from livebeat.chart.generate import make_charts
from livebeat.chart.notes import Chart, Difficulty
from livebeat.schedule.level import Schedule
from livebeat.stage.course import Course, plain_course

if TYPE_CHECKING:
    from livebeat.stage.play import Setup
    from livebeat.stage.studio import Studio


class Option(Flag):
    """What the player may choose, besides the difficulty."""

    KEYS = auto()
    PART = auto()
    SPEED = auto()
    PRACTICE = auto()


class Mode(NamedTuple):
    title: str
    description: str
    charts: Callable[[Schedule, int, tuple[str, ...]], dict[Difficulty, Chart]]  # given the keys and part chosen
    course: Callable[["Setup", "Studio"], Course]
    options: Option = Option(0)


MODES = {
    "lanes": Mode(
        "Lanes",
        "Notes come down a highway: press each as it meets the line.",
        make_charts,
        plain_course,
        Option.KEYS | Option.PART | Option.PRACTICE,
    ),
}
