"""What the composer draws on, read from assets/compose/. Those files explain each field."""

import tomllib
from typing import Any, NamedTuple

from livebeat.folders import ASSETS


class Groove(NamedTuple):
    """Bars of mini-notation that were written to go together."""

    bass: str
    kick: str
    turn: str


class Style(NamedTuple):
    name: str
    about: str
    bpm: list[int]
    pace: int
    modes: list[str]
    rich_chords: bool
    swing: float
    grooves: list[Groove]
    backbeat: str
    fills: list[str]
    build: str
    hats: list[str]
    stabs: list[str]
    arps: list[str]
    sounds: dict[str, list[str]]


class Mode(NamedTuple):
    name: str
    fifths: int
    progressions: list[list[int]]
    bridges: list[list[int]]


class Pace(NamedTuple):
    cells: list[str]
    endings: list[str]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "compose" / f"{name}.toml").read_text(encoding="utf-8"))


def _styles() -> dict[str, Style]:
    tables = _read("styles")
    usual = tables.pop("all")
    return {
        name: Style(name, **usual | table | {"grooves": [Groove(**groove) for groove in table["grooves"]]})
        for name, table in tables.items()
    }


_THEORY = _read("theory")
STYLES = _styles()
MODES = {name: Mode(name, **table) for name, table in _THEORY["modes"].items()}
PACES = [Pace(**table) for table in _THEORY["paces"]]
TITLE_WORDS: dict[str, list[str]] = {place: words.split() for place, words in _read("titles").items()}
