"""Properties of the objects that the vocabulary hands to a song."""

from functools import partial
from typing import Any

from livebeat.language.vocabulary.registry import METHODS
from livebeat.pattern.core import Pattern

MISSING: Any = object()


def member(target: Any, name: str) -> Any:
    return partial(METHODS[name], target) if type(target) is Pattern and name in METHODS else MISSING
