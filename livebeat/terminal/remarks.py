"""Errors and warnings, as a terminal shows them."""

import sys

from livebeat.language.errors import SongError, SongWarning, printable
from livebeat.storage.files import reason


def describe(remark: Exception) -> str:
    if isinstance(remark, SongError | SongWarning):
        kind = "warning: " if isinstance(remark, SongWarning) else ""
        place = f":{remark.line}:{remark.column}" if remark.source.text or remark.source.path else ""
        heading = f"{remark.file}{place}: {kind}{remark.message}"
        excerpt = remark.excerpt().split("\n") if remark.source.text.strip() else []
        return "\n    ".join([heading, *excerpt])
    text = (
        f"{remark.filename}: {remark.strerror}" if isinstance(remark, OSError) and remark.filename else reason(remark)
    )
    return "livebeat: " + "\n".join(map(printable, text.split("\n")))


def show(remark: Exception) -> None:
    print(describe(remark), file=sys.stderr, flush=True)


def tell(*messages: str) -> None:
    for message in messages:
        print(f"livebeat: {printable(message)}", file=sys.stderr)
