"""The texts that a jam starts from: the opening groove, and the steps of the lesson."""

import tomllib
from functools import cache
from typing import NamedTuple

from livebeat.folders import ASSETS


class Step(NamedTuple):
    title: str
    text: str
    task: str
    code: str


def groove() -> str:
    return (ASSETS / "jam" / "groove.strudel").read_text(encoding="utf-8")


@cache
def steps() -> list[Step]:
    return [
        Step(**step) for step in tomllib.loads((ASSETS / "jam" / "lesson.toml").read_text(encoding="utf-8"))["step"]
    ]
