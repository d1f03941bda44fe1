"""Song files: the built-in ones and those in the user's folder."""

import hashlib
import os
import re
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from livebeat import folders
from livebeat.language.errors import SongError, did_you_mean, printable
from livebeat.language.source import Source, is_link, read_source, source_from_link, source_from_text
from livebeat.language.tags import Tags, read_tags
from livebeat.storage.files import claim_name, fill_claimed

SUFFIXES = (".strudel", ".str", ".js", ".txt")
_STEM_CHARACTERS = 48  # at four bytes each, still within the 255 bytes that file systems allow
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")


class SongFile(NamedTuple):
    name: str  # its path within its folder, without the suffix
    path: Path
    built_in: bool
    stamp: str  # changes when the file does


class Heading(NamedTuple):
    digest: str  # of the text; empty if that cannot be read
    title: str
    by: str


def song_files() -> list[SongFile]:
    """The built-in songs, then the user's, each by name."""
    return [*_files_in(folders.PATTERNS, built_in=True), *_files_in(folders.songs(), built_in=False)]


def find_song(text: str) -> Source:
    """The song that a share link, a path or a name stands for. The user's songs go before the built-in ones."""
    if is_link(text.strip()):
        return source_from_link(text)
    for path in text, text + SUFFIXES[0]:
        if os.path.exists(path) and not Path(path).is_dir():  # noqa: PTH110 (Path.exists raises for a long name)
            return read_source(path)
    files = {spelling: file for file in song_files() for spelling in (file.name, file.name + file.path.suffix)}
    if file := files.get(text) or {_loosely(name): file for name, file in files.items()}.get(_loosely(text)):
        return read_source(file.path)
    if os.path.isdir(text):  # noqa: PTH112
        raise SongError("this is a folder: name a song in it", Source("", text))
    hint = did_you_mean(text, {file.name for file in files.values()}) or "; `livebeat songs` lists the songs"
    raise SongError(f"there is no such file or song{hint}", Source("", text))


def _loosely(name: str) -> str:
    """Also as a title is written, with capitals and spaces."""
    return "-".join(name.casefold().split())


def pasted_song(text: str) -> Source:
    """The song in a clipboard's text, which is code or a share link."""
    return source_from_text(text.strip() if is_link(text.strip()) else text, "<pasted>")


def surprise_song(seed: int) -> Source:
    from livebeat.compose.song import compose

    return source_from_text(compose(None, seed), "<surprise>")


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def heading_of(source: Source) -> Heading:
    try:
        tags = read_tags(source)
    except SongError:
        tags = Tags()
    title = tags.title or (printable(source.path.stem) if source.path else "Untitled")
    return Heading(digest_of(source.text), title, tags.by or "")


def read_headings(paths: Sequence[Path]) -> list[Heading]:
    headings = []
    for path in paths:
        try:
            headings.append(heading_of(read_source(path)))
        except SongError:
            headings.append(Heading("", printable(path.stem), ""))
    return headings


def keep_song(source: Source) -> Path:
    """Writes a song into the user's folder under a name that no other song has. Raises OSError."""
    words = re.findall(r"[^\W_]+", heading_of(source).title.casefold())
    stem = "-".join(words)[:_STEM_CHARACTERS].strip("-") or "song"
    if _WINDOWS_DEVICE.fullmatch(stem) or (folders.PATTERNS / f"{stem}{SUFFIXES[0]}").exists():
        stem = f"my-{stem}"
    return fill_claimed(claim_name(folders.songs(), stem, SUFFIXES[0]), source.text)


def _files_in(folder: Path, built_in: bool) -> list[SongFile]:
    return sorted(_walk(folder, built_in), key=lambda file: file.name.casefold())


def _walk(folder: Path, built_in: bool) -> Iterator[SongFile]:
    for parent, inner, names in os.walk(folder):
        inner[:] = [name for name in inner if not name.startswith(".")]
        place = Path(parent)
        prefix = "".join(f"{part}/" for part in place.relative_to(folder).parts)
        for name in names:
            if name.startswith(".") or not name.lower().endswith(SUFFIXES):
                continue
            path = place / name
            try:
                status = path.stat()
            except OSError:  # removed just now, or a link to nothing
                continue
            if stat.S_ISREG(status.st_mode):
                stamp = f"{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_size}"
                yield SongFile(prefix + name.rpartition(".")[0], path, built_in, stamp)
