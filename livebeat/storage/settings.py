"""The player's settings: their defaults and what each accepts."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeGuard

# SDL scancodes name a key's place, so they hold on any layout. The letters here are those of a US keyboard.
_S, _D, _F, _SPACE, _J, _K, _L = 22, 7, 9, 44, 13, 14, 15
DEFAULT_KEYS = {
    1: (_SPACE,),
    2: (_F, _J),
    3: (_F, _SPACE, _J),
    4: (_D, _F, _J, _K),
    5: (_D, _F, _SPACE, _J, _K),
    6: (_S, _D, _F, _J, _K, _L),
    7: (_S, _D, _F, _SPACE, _J, _K, _L),
}

LANE_BUTTONS = ("a", "b", "x", "y", "left", "right", "up", "down", "lb", "rb", "lt", "rt")  # of a gamepad
DEFAULT_BUTTONS = {
    1: ("a",),
    2: ("left", "b"),
    3: ("left", "a", "b"),
    4: ("left", "up", "y", "b"),
    5: ("left", "up", "a", "y", "b"),
    6: ("lb", "left", "up", "y", "b", "rb"),
    7: ("lb", "left", "up", "a", "y", "b", "rb"),
}

BUFFER_SIZES = (64, 128, 256, 512, 1024, 2048)
SCROLL_SPEEDS = (0.5, 3.0)
MAX_OFFSET_MS = 1000.0
DEFAULT_DEVICE = "default"  # stands for the device in `offsets` while none is open


class Offsets(NamedTuple):
    audio_ms: float = 0.0  # how late taps on a sound arrive, beyond the latency that the device itself reports
    visual_ms: float = 0.0  # how long after a picture is drawn the player's tap on it arrives


@dataclass
class Settings:
    keys: dict[int, tuple[int, ...]] = field(default_factory=DEFAULT_KEYS.copy)  # by number of lanes, left to right
    buttons: dict[int, tuple[str, ...]] = field(default_factory=DEFAULT_BUTTONS.copy)
    offsets: dict[str, Offsets] = field(default_factory=dict)  # by the output device's name
    scroll_speed: float = 1.0
    scroll_up: bool = False
    no_fail: bool = True
    hit_sounds: bool = False
    volume: float = 1.0  # of everything
    effects_volume: float = 0.6  # of menu and hit sounds
    device: str = ""  # empty for the system's default
    buffer_frames: int = 256
    full_screen: bool = False
    reduced_motion: bool = False
    # Where the player left off.
    introduced: bool = False
    song: str = ""
    mode: str = "lanes"
    difficulty: str = "easy"
    lanes: int = 4

    def offsets_for(self, device: str | None) -> Offsets:
        return self.offsets.get(device or DEFAULT_DEVICE, Offsets())

    def set_offsets(self, device: str | None, offsets: Offsets) -> None:
        audio_ms, visual_ms = (round(max(-MAX_OFFSET_MS, min(MAX_OFFSET_MS, float(ms))), 1) for ms in offsets)
        self.offsets[device or DEFAULT_DEVICE] = Offsets(audio_ms, visual_ms)


class Rule(NamedTuple):
    wanted: str  # completes "must be ..."
    accepts: Callable[[object], bool]


def _is_number(value: object) -> TypeGuard[float]:
    return type(value) in (int, float)


def _between(low: float, high: float) -> Rule:
    return Rule(f"a number from {low:g} to {high:g}", lambda value: _is_number(value) and low <= value <= high)


def _one_of(*choices: object) -> Rule:
    return Rule(
        f"one of {', '.join(map(str, choices))}",
        lambda value: type(value) is type(choices[0]) and value in choices,
    )


def list_rule(length: int, each: Rule) -> Rule:
    return Rule(
        f"a list of {length} different values, each {each.wanted}",
        lambda value: (
            isinstance(value, list) and all(map(each.accepts, value)) and len(value) == len(set(value)) == length
        ),
    )


_SWITCH = Rule("true or false", lambda value: isinstance(value, bool))
_TEXT = Rule("text in quotes", lambda value: isinstance(value, str))
OFFSET_RULE = _between(-MAX_OFFSET_MS, MAX_OFFSET_MS)
# What each entry may be, in the settings that hold a list for each number of lanes.
BINDING_RULES = {
    "keys": Rule("an SDL scancode from 1 to 511", lambda value: type(value) is int and 0 < value < 512),
    "buttons": _one_of(*LANE_BUTTONS),
}

# Every setting that is a single value.
RULES = {
    "scroll_speed": _between(*SCROLL_SPEEDS),
    "scroll_up": _SWITCH,
    "no_fail": _SWITCH,
    "hit_sounds": _SWITCH,
    "volume": _between(0, 1),
    "effects_volume": _between(0, 1),
    "device": _TEXT,
    "buffer_frames": _one_of(*BUFFER_SIZES),
    "full_screen": _SWITCH,
    "reduced_motion": _SWITCH,
    "introduced": _SWITCH,
    "song": _TEXT,
    "mode": _TEXT,
    "difficulty": _one_of("easy", "normal", "hard", "expert"),
    "lanes": _one_of(*DEFAULT_KEYS),
}
