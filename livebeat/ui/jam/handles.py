"""The sliders and labels of an evaluated song, found again in a text that has been edited since, and their changes."""

import re
from functools import lru_cache
from typing import NamedTuple

from livebeat.language.labels import is_muted, is_solo
from livebeat.language.song import Slider
from livebeat.stage.jam_jobs import Outline
from livebeat.ui.jam.drift import drift

_NUMBER_AFTER_BRACKET = re.compile(r"\(\s*(-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*[,)]")
_LABEL_AT_END = re.compile(r"([\w$]+)\s*:\Z")
_SOLO_MARK = re.compile(r"\AS(?:_(?=.)|(?=[$A-Z]))")
_LONGEST_LABEL = 100
_MOST_DECIMALS = 8


class TrackLabel(NamedTuple):
    span: tuple[int, int]
    text: str
    track: str


# Both go by the sign beside the thing, which stays when the thing itself is changed. Keys are indexes in the outline.
@lru_cache(maxsize=4)
def sliders_in(outline: Outline, text: str) -> dict[int, Slider]:
    found = {}
    for index, slider in enumerate(outline.sliders):
        bracket = outline.text.rfind("(", 0, slider.span[0])
        moved = drift(outline.text, text).span(bracket, bracket + 1)
        if moved and text.endswith("slider", 0, moved[0]) and (number := _NUMBER_AFTER_BRACKET.match(text, moved[0])):
            found[index] = slider._replace(span=number.span(1), value=float(number[1]))
    return found


@lru_cache(maxsize=4)
def labels_in(outline: Outline, text: str) -> dict[int, TrackLabel]:
    found = {}
    for index, label in enumerate(outline.labels):
        colon = outline.text.find(":", label.span[0])
        if moved := drift(outline.text, text).span(colon, colon + 1):
            start = max(text.rfind("\n", 0, moved[0]), moved[0] - _LONGEST_LABEL, 0)
            if written := _LABEL_AT_END.search(text, start, moved[1]):
                found[index] = TrackLabel(written.span(1), written[1], label.name)
    return found


def number_at(slider: Slider, share: float) -> str:
    """The value `share` of the way along a slider, on one of its steps."""
    if not slider.step:
        return f"{slider.low:g}"
    value = slider.low + round(share * (slider.high - slider.low) / slider.step) * slider.step
    value = sorted((slider.low, value, slider.high))[1]
    digits = f"{round(value, _MOST_DECIMALS) + 0.0:.{_MOST_DECIMALS}f}"  # the sum makes -0 plain 0
    return digits.rstrip("0").rstrip(".")


@lru_cache(maxsize=1024)
def plain_name(label: str) -> str:
    """Without the marks for mute and solo."""
    return _SOLO_MARK.sub("", label.strip("_"))


def with_mute_switched(label: str) -> str:
    return (label.strip("_") or "$") if is_muted(label) else f"_{label}"


def with_solo_switched(label: str) -> str:
    name = plain_name(label) or "$"
    if is_solo(label):
        return name[0].lower() + name[1:] if is_solo(name) else name  # such as Snare, which keeps its letters
    return f"S{name}" if name == "$" else f"S_{name}"
