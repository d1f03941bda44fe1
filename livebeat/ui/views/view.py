"""What a mode's view is given, and what it must do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from typing import NamedTuple

from pygame import FRect
from pygame.typing import Point

from livebeat.rules.base import Rules
from livebeat.rules.judging import Verdict
from livebeat.schedule.cue import Cue
from livebeat.schedule.level import Timeline
from livebeat.stage.course import Course
from livebeat.storage.settings import Settings
from livebeat.ui.canvas import Canvas

RECENT_SECONDS = 3.0


class Moment(NamedTuple):
    """All that one frame of a play shows."""

    sample: float
    timeline: Timeline
    cues: Sequence[Cue]  # those that the notes point at
    rules: Rules
    keys_down: Set[int]
    key_names: Sequence[str]
    recent: Sequence[tuple[float, Verdict]]  # with their ages in seconds, oldest first
    course: Course | None = None  # a jam has none

    @property
    def beat(self) -> float:
        return self.timeline.beat_at(self.sample)

    @property
    def samples_per_second(self) -> float:
        return self.rules.samples_per_ms * 1000

    def age(self, sample: float) -> float:
        """The seconds since then."""
        return (self.sample - sample) / self.samples_per_second


def recent_verdicts(rules: Rules, sample: float) -> list[tuple[float, Verdict]]:
    """Those of the last few seconds before `sample`, with their ages."""
    aged = (((sample - verdict.sample) / rules.samples_per_ms / 1000, verdict) for verdict in rules.verdicts)
    return [(max(age, 0), verdict) for age, verdict in aged if -0.05 < age < RECENT_SECONDS]


class Anchors(NamedTuple):
    """Where the rest of the screen meets a view."""

    sky: tuple[float, float]  # the centre of the backdrop's rings
    judgement: tuple[float, float]  # with the combo and the count-in above it
    error_bar: tuple[float, float]


class View(ABC):
    """Made anew whenever the window's size changes."""

    anchors: Anchors
    code_share = 0.395  # of the screen's width, which the code takes beside the view
    shows_pointer = False
    scrolls = False  # whether it has a use for the scroll speed

    def __init__(self, canvas: Canvas, area: FRect, keys: int, settings: Settings) -> None:
        self.area = area
        self.keys = keys
        self.settings = settings

    def key_at(self, point: Point) -> int | None:
        """The key that a click here presses."""
        return None

    @abstractmethod
    def paint(self, canvas: Canvas) -> None:
        """Draws what never changes, once, over the backdrop."""

    @abstractmethod
    def covers(self, point: Point) -> bool:
        """Whether the backdrop's lights are hidden here."""

    @abstractmethod
    def draw(self, canvas: Canvas, moment: Moment) -> None: ...
