"""A session's errors and warnings, at their places in the text as it is now."""

import re
from functools import lru_cache
from typing import NamedTuple

from livebeat.language.errors import SongError, SongWarning
from livebeat.ui import theme
from livebeat.ui.jam.drift import drift
from livebeat.ui.jam.session import Session
from livebeat.ui.theme import Color

_TOKEN = re.compile(r"[\w#]+|.?", re.DOTALL)


class Remark(NamedTuple):
    message: str
    is_error: bool
    offset: int
    span: tuple[int, int] | None  # None once what it points at has been changed

    @property
    def color(self) -> Color:
        return theme.BAD if self.is_error else theme.GOLD


def remarks_of(session: Session) -> list[Remark]:
    """Errors first. One that is being mended keeps its message until the text is evaluated, or is what plays."""
    return _placed((*session.errors, *session.warnings), session.editor.text, session.played)


@lru_cache(maxsize=1)
def _placed(found: tuple[SongError | SongWarning, ...], text: str, played: str) -> list[Remark]:
    remarks = []
    for each in found:
        moves, token = drift(each.source.text, text), _TOKEN.match(each.source.text, each.offset)
        assert token is not None
        span = moves.span(*token.span())
        if span or (isinstance(each, SongError) and text != played):
            remarks.append(Remark(each.message, isinstance(each, SongError), moves.near(each.offset), span))
    return remarks
