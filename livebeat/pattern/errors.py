"""Mistakes, warnings and limits of the pattern layer, and the place in the song's text that each belongs to."""

from collections.abc import Callable
from typing import Any

MAX_STEPS = 400_000  # haps made and patterns visited, to load a song or to answer one query
MAX_EVENTS_PER_CYCLE = 5_000
MAX_COUNT = 10_000  # the most that one word may repeat, divide or speed up by


class PatternError(Exception):
    """A mistake in a song. `offset` is where in its text, if that is known."""

    def __init__(self, message: str, offset: int | None = None) -> None:
        super().__init__(message, offset)
        self.message = message
        self.offset = offset

    def __str__(self) -> str:
        return self.message


class LimitError(PatternError):
    """A song asks for more work than any music needs."""


class Context:
    """What the song being evaluated or queried shares with its patterns."""

    __slots__ = ("cps", "effects", "memory", "on_warning", "seed", "site", "steps_left")

    def __init__(self) -> None:
        self.begin(None)

    def begin(
        self,
        on_warning: Callable[[str, int | None], None] | None,
        cps: float = 0.5,
        memory: dict[str, Any] | None = None,
    ) -> None:
        """Starts an evaluation or a query afresh."""
        self.on_warning = on_warning
        self.cps = cps
        self.memory = {} if memory is None else memory  # what lasts as long as one song
        self.seed = 0.0
        self.steps_left = MAX_STEPS
        self.site: int | None = None  # offset of the call under way; a pattern keeps it for its later faults
        self.effects = 0  # goes up when a song's function does something that a replay would skip


context = Context()

# What Python raises when a song passes a word the wrong kind of value.
FAULTS = (PatternError, TypeError, ValueError, ArithmeticError, LookupError, AttributeError, RecursionError)


def located(error: Exception, offset: int | None) -> PatternError:
    """One of FAULTS as a PatternError, placed at `offset` unless it has a place."""
    if isinstance(error, PatternError):
        if error.offset is None:
            error.offset = offset
        return error
    if isinstance(error, RecursionError):
        return LimitError("this pattern is nested too deeply", offset)
    return PatternError(f"this cannot work with the values that it was given ({error})", offset)


def warn(message: str, offset: int | None = None) -> None:
    """Reports a likely mistake, at the call under way unless `offset` says otherwise."""
    if context.on_warning:
        context.on_warning(message, context.site if offset is None else offset)


def spend(steps: int) -> None:
    """Accounts for work, before it is done."""
    context.steps_left -= steps
    if context.steps_left < 0:
        raise LimitError(f"this pattern is too dense: it takes more than {MAX_STEPS:,} steps to work out one cycle")


def check_count(amount: float, what: str) -> None:
    if abs(amount) > MAX_COUNT:
        raise LimitError(f"{what} is too large: the limit is {MAX_COUNT:,}")
