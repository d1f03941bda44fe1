"""The ways to play a level. A mode is an entry here, plus a view in `ui.play_screen.VIEWS`."""

from collections.abc import Callable
from enum import Flag, auto
from typing import TYPE_CHECKING, NamedTuple

from livebeat.chart.generate import deck_charts, make_charts
from livebeat.chart.notes import Chart, Difficulty
from livebeat.chart.stars import star_charts
from livebeat.schedule.level import Schedule
from livebeat.stage.course import Course, plain_course
from livebeat.stage.crowd import CrowdCourse, crowd_charts
from livebeat.stage.endless import EndlessCourse, endless_charts
from livebeat.stage.stars import StarCourse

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
    course: Callable[[Setup, Studio], Course]
    options: Option = Option(0)
    takes_any_song: bool = True  # else it makes its own music


MODES = {
    "lanes": Mode(
        "Lanes",
        "Notes come down a highway: press each as it meets the line.",
        make_charts,
        plain_course,
        Option.KEYS | Option.PART | Option.PRACTICE,
    ),
    "deck": Mode(
        "Deck",
        "Notes ride the grooves of a record: press each as it meets the needle.",
        deck_charts,
        plain_course,
        Option.PART | Option.PRACTICE,
    ),
    "stars": Mode(
        "Stars",
        "Watch a phrase light the stars. After four counts, play it back from memory.",
        star_charts,
        StarCourse,
        Option.PART | Option.SPEED | Option.PRACTICE,
    ),
    "crowd": Mode(
        "Crowd",
        "One button: cross a field of marching ants, for as long as you can.",
        crowd_charts,
        CrowdCourse,
    ),
    "endless": Mode(
        "Endless",
        "Lanes to music that is composed as you play, and gets harder.",
        endless_charts,
        EndlessCourse,
        Option.KEYS,
        takes_any_song=False,
    ),
}
SONG_MODES = tuple(name for name, mode in MODES.items() if mode.takes_any_song)
