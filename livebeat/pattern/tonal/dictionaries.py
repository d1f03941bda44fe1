"""The voicing dictionaries that one song sees, and may add to."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from livebeat.pattern.errors import context
from livebeat.pattern.tonal.intervals import interval_name, interval_of_degree
from livebeat.pattern.tonal.tables import read_table

DEFAULT_DICTIONARY = "ireal"
# Each built-in dictionary, and the parts of the table that make it.
BUILT_IN = {
    "ireal": ("ireal",),
    "ireal-ext": ("ireal-ext",),
    "lefthand": ("lefthand",),
    "triads": ("triads",),
    "guidetones": ("guidetones",),
    "legacy": ("triads", "lefthand"),
}
LEFT_HAND_RANGE = ("F3", "A4")
USUAL_RANGE = ("D3", "A4")

# A chord's quality, such as `m7`, to its voicings, such as `3m 5P 7m 9M` or `3 7 10 14`. A song may write its own.
Dictionary = dict[str, Any]


@cache
def _built_in(name: str) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for part, (qualities, voicings) in read_table("voicings"):
        if part in BUILT_IN[name]:
            shapes = tuple(map(_with_interval_names, voicings.split(", ")))
            found |= dict.fromkeys((quality.strip(".") for quality in qualities.split()), shapes)
    return found


def _with_interval_names(degrees: str) -> str:
    return " ".join(map(interval_name, map(interval_of_degree, degrees.split())))


@dataclass
class Dictionaries:
    default: Any = DEFAULT_DICTIONARY  # a name, or a dictionary itself
    ranges: dict[str, Any] = field(default_factory=lambda: {"lefthand": LEFT_HAND_RANGE})
    last_top_midi: int | None = None  # where the song's latest `voicings` chord ended up
    _by_name: dict[str, Dictionary] = field(default_factory=dict)

    def add(self, name: str, dictionary: Dictionary, note_range: Any) -> None:
        self._by_name[name] = dictionary
        self.ranges[name] = note_range

    def find(self, name: str) -> Dictionary | None:
        if name not in self._by_name and name in BUILT_IN:
            self._by_name[name] = {quality: list(shapes) for quality, shapes in _built_in(name).items()}
        return self._by_name.get(name)

    def names(self) -> list[str]:
        return list(BUILT_IN | self._by_name)


def song_dictionaries() -> Dictionaries:
    """Those of the song that is being evaluated or queried."""
    dictionaries: Dictionaries = context.memory.setdefault("voicings", Dictionaries())
    return dictionaries
