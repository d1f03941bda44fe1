"""Turns what the pattern layer raises into errors with a line and a column."""

import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from livebeat.language.errors import SongError
from livebeat.language.source import Source
from livebeat.pattern.errors import DEFAULT_CPS, FAULTS, context, located

_ONE_AT_A_TIME = threading.RLock()  # the pattern layer has one context


@contextmanager
def reporting(
    source: Source,
    offset: int | None = None,
    on_warning: Callable[[str, int | None], None] | None = None,
    cps: float = DEFAULT_CPS,
    memory: dict[str, Any] | None = None,
) -> Iterator[None]:
    """Gives an evaluation or a query the context to itself. A fault with no place of its own is put at `offset`."""
    with _ONE_AT_A_TIME:
        context.begin(on_warning, cps, memory)
        try:
            yield
        except FAULTS as error:
            fault = located(error, context.site if offset is None else offset)
            traceback.clear_frames(error.__traceback__)  # the error is remembered, and a runaway's events must not be
            raise SongError(fault.message, source, fault.offset or 0) from None
        finally:
            context.begin(None)
