"""Mistakes, warnings and limits of the pattern layer, and the place in the song's text that each belongs to."""

from collections.abc import Callable
from typing import Any

DEFAULT_CPS = 0.5

# A step is a hap that is made, or a pattern that is visited.
MAX_STEPS = 400_000  # to load a song
MAX_QUERY_STEPS = 150_000  # to work out one cycle
MAX_SUSTAINED_STEPS = 30_000  # for each cycle, over many
MAX_TRIAL_STEPS = 150_000  # for looking ahead, while loading or in one query
MAX_EVENTS_PER_CYCLE = 5_000
MAX_COUNT = 10_000  # the most pieces or copies that one word may make
MAX_SPEED_UP = 1_000_000

# What a query may ask for beyond the events, as bits. Few words need either, so haps usually go without.
PIECES = 1  # each event in the pieces that Strudel cuts it into
SCALES = 2  # a note on each hap of the scale that it was put in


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

    def __init__(self) -> None:
        self.steps_spent = 0  # on listing events, by all songs so far
        self.begin(None)

    def begin(
        self,
        on_warning: Callable[[str, int | None], None] | None,
        cps: float = DEFAULT_CPS,
        memory: dict[str, Any] | None = None,
    ) -> None:
        """Starts an evaluation or a query afresh."""
        self.on_warning = on_warning
        self.cps = cps
        self.memory = {} if memory is None else memory  # what lasts as long as one song
        self.seed = 0.0
        self.details = 0  # that the query under way asks for
        self.allow(MAX_STEPS)
        self.site: int | None = None  # offset of the call under way; a pattern keeps it for its later faults
        self.effects = 0  # goes up when a song's function does something that a replay would skip

    def allow(self, steps: int) -> None:
        self.steps_left = steps
        self.trial_steps: int | None = MAX_TRIAL_STEPS  # None during a trial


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
    if isinstance(error, ZeroDivisionError):
        return PatternError("this divides by zero", offset)
    return PatternError("this was given a kind of value that it cannot work with", offset)


def warn(message: str, offset: int | None = None) -> None:
    """Reports a likely mistake, at the call under way unless `offset` says otherwise."""
    if context.on_warning:
        context.on_warning(message, context.site if offset is None else offset)


def spend(steps: int) -> None:
    """Accounts for work, before it is done."""
    context.steps_left -= steps
    if context.steps_left < 0:
        raise LimitError("this pattern is too dense: working it out passes the limit on steps")


def trial[Result](action: Callable[[], Result], most_steps: int = MAX_TRIAL_STEPS) -> Result | None:
    """Looks ahead, on a budget of its own. None if that fails, or if it cannot stand for what the song would do.

    A fault that it meets is reported only if and when the song really comes to it.
    """
    steps_left, trial_steps, effects, site = context.steps_left, context.trial_steps, context.effects, context.site
    allowed = min(most_steps, steps_left if trial_steps is None else trial_steps)
    if allowed <= 0 or context.memory.get("keeps_state"):
        return None
    context.steps_left, context.trial_steps = allowed, None
    try:
        result = action()
    except Exception:
        return None
    finally:
        used, context.site = allowed - max(context.steps_left, 0), site
        if trial_steps is None:
            context.steps_left = steps_left - used
        else:
            context.steps_left, context.trial_steps = steps_left, trial_steps - used
    return result if effects == context.effects else None


def check_count(amount: float, what: str, limit: int = MAX_COUNT) -> None:
    if abs(amount) > limit:
        raise LimitError(f"{what} is too large: the limit is {limit:,}")
