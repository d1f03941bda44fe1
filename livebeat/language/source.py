"""A song's text, from a file, a share link or a string."""

import base64
import re
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from livebeat.language.errors import SongError

MAX_CHARACTERS = 200_000
LINK_NAME = "<link>"
_MAX_BYTES = 4 * MAX_CHARACTERS + 4  # no encoding that is read takes more for that many characters
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_LINE_END = re.compile("\r\n?|[\u2028\u2029]")
_MAILED_LINK = re.compile(r"<?((?:https?://)?strudel\.cc/[^#\s]*+#[\w+/=%\s-]*+)>?\s*", re.ASCII)
_ODD_SPACE = re.compile("[\xa0\u1680\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]")


@dataclass(frozen=True)
class Source:
    """Every offset in livebeat counts characters of `text`, whose lines end in "\\n"."""

    text: str
    name: str = "<song>"
    path: Path | None = None


def source_from_text(text: str, name: str = "<song>", path: Path | None = None) -> Source:
    plain = _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text[:_MAX_BYTES].removeprefix("\ufeff")))
    source = Source(plain, name, path)
    link = "".join(mailed[1].split()) if (mailed := _MAILED_LINK.fullmatch(plain.lstrip())) else plain
    if is_link(link) and len(link.split()) == 1:
        return replace(source, text=source_from_link(link).text)
    if len(plain) > MAX_CHARACTERS:
        raise _too_long(source)
    return source


def read_source(path: str | Path) -> Source:
    path = Path(path)
    unread = Source("", str(path), path)
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise SongError(f"cannot read this file: {getattr(error, 'strerror', error)}", unread) from None
    if len(data) > _MAX_BYTES:
        raise _too_long(unread)
    return source_from_text(_decode(data, unread), str(path), path)


def is_link(text: str) -> bool:
    return text.lower().startswith(("https://", "http://", "strudel.cc/"))


def source_from_link(url: str) -> Source:
    """The song in a strudel.cc share link, which holds its code after the "#"."""
    unread = Source("", LINK_NAME)
    code = unquote(url.strip().partition("#")[2])
    if not code:
        advice = "copy the long address with a '#'" if "strudel" in url.lower()[:30] else "save the song as a file"
        raise SongError(f"this link holds no code, and livebeat fetches none: open it, then {advice}", unread)
    try:
        text = base64.b64decode(code + "==", altchars="-_").decode()
    except ValueError:
        raise SongError("the code in this link is damaged or cut short: copy the whole address", unread) from None
    return source_from_text(text, unread.name)


def _decode(data: bytes, unread: Source) -> str:
    import charset_normalizer  # takes as long to import as a song takes to load

    # The library's measures are for prose and misjudge code, so the first encoding that fits is taken.
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise SongError("this is not a text file, or its encoding is unknown: save the song as UTF-8", unread)
    return str(match)


def _too_long(source: Source) -> SongError:
    return SongError(f"this song is longer than the limit of {MAX_CHARACTERS:,} characters", source, MAX_CHARACTERS)
