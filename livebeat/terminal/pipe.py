"""Reading entries from a pipe, where nobody is there to say that one has ended."""

import re
from collections.abc import Iterable, Iterator

from livebeat.errors import UserError
from livebeat.language.entries import awaits_a_value, ends_inside_text, is_unfinished, is_whole
from livebeat.terminal.repl import is_command

_FRESH_START = re.compile(r"[\w$]+\s*:|hush\(")


def piped_entries(lines: Iterable[str]) -> Iterator[str]:
    """Each line as it comes, joined to those before it while they are unfinished."""
    pending = ""
    for line in lines:
        if "\0" in line:
            raise UserError("the pipe must carry UTF-8 text; for a file in another encoding, use `livebeat jam FILE`")
        # A line that was left open by mistake must not swallow the good ones after it.
        if pending and (is_command(line, known=True) or _starts_afresh(pending, line)):
            yield pending
            pending = ""
        pending += line
        if is_command(pending) or not is_unfinished(pending):
            yield pending
            pending = ""
    if pending:
        yield pending


def _starts_afresh(pending: str, line: str) -> bool:
    """Whether a line is a statement of its own, and not an argument or a member that `pending` is waiting for."""
    if line[0].isspace() or line[0] in "([+-" or pending.count("{") > pending.count("}"):
        return False
    if ends_inside_text(pending) or not is_whole(line):
        return False
    return bool(_FRESH_START.match(line)) or not awaits_a_value(pending)
