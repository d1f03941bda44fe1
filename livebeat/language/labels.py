"""Labels: which tracks a song has, what they are called, and which of them play."""

import re
from typing import Any, NamedTuple

from lark import Token

from livebeat.pattern.core import Pattern
from livebeat.pattern.errors import LimitError, context, warn

MAX_TRACKS = 256
_HOLDERS = ("method", "call", "array", "object", "pair")  # what may have a pattern written inside it
_WORD = re.compile(r"[A-Za-z]\w*")
_DELIBERATE_SOLO = re.compile(r"S[^a-z]")


class Track(NamedTuple):
    name: str
    label: str  # as written
    offset: int
    pattern: Pattern


def is_muted(label: str) -> bool:
    return label.startswith("_") or label.endswith("_")


def is_solo(label: str) -> bool:
    return len(label) > 1 and label.startswith("S") and not is_muted(label)


class Labels:
    def __init__(self) -> None:
        self.tracks: dict[str, Track] = {}
        self.names: dict[int, str] = {}  # of every label that ran, muted ones too, by its offset
        self._unnamed = 0

    def add(self, label: str, pattern: Pattern) -> None:
        """A muted `$` keeps its number, so that muting one track renames no other."""
        name, offset = label.strip("_") if is_muted(label) else label, context.site or 0
        is_numbered = name in ("$", "S$")
        while is_numbered or ("$" in name and name in self.tracks):
            self._unnamed += 1
            name, is_numbered = f"${self._unnamed}", False
        self.names[offset] = name
        if is_muted(label):
            return
        if name in self.tracks and self.tracks[name].offset != offset:
            warn(
                f"this track is replaced by a later one that is also labelled '{label[:40]}'", self.tracks[name].offset
            )
        self.tracks[name] = Track(name, label, offset, pattern)
        if len(self.tracks) > MAX_TRACKS:
            raise LimitError(f"this song has more than the limit of {MAX_TRACKS} tracks")

    def playing(self) -> list[Track]:
        solos = [track for track in self.tracks.values() if is_solo(track.label)]
        for track in solos if len(solos) < len(self.tracks) else ():
            if not _DELIBERATE_SOLO.match(track.label):
                warn("a label that starts with a capital S plays solo, so the other tracks are silent", track.offset)
        return solos or list(self.tracks.values())


def main_sound(node: Any) -> str | None:
    """The sound that a chain spells out, as in note("c").s("piano"); or else the first that its arguments do."""
    while node is not None:
        if sound := _spelled_sound(node):
            return sound
        while node.data == "method" and node.children[0].data in ("method", "call"):
            node = node.children[0]
        node = next((child for child in node.children[1:] if getattr(child, "data", None) in _HOLDERS), None)
    return None


def _spelled_sound(node: Any) -> str | None:
    while node.data in ("method", "call"):
        head, token, *arguments = node.children
        name = token if node.data == "method" else head.children[0]
        if isinstance(name, Token) and name == "piano":
            return "piano"
        if isinstance(name, Token) and name in ("s", "sound"):
            spelled = arguments[0] if arguments else head
            while spelled.data == "method":
                spelled = spelled.children[0]
            word = _WORD.search(spelled.children[0]) if spelled.data in ("mini", "text") else None
            return word[0][:40] if word else None
        node = head
    return None
