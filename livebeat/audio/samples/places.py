"""Where a path or an address in a sample map leads. Nothing else turns a song's text into a file or a host."""

import hashlib
import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin

from livebeat import folders
from livebeat.errors import UserError

GITHUB = "https://raw.githubusercontent.com"
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
# So narrow that no parser can find another host in it than the one that the user is shown.
_WEB = re.compile(r"https?://((?:[a-z0-9._-]{1,100}|\[[0-9a-f:]{2,39}\])(?::[0-9]{1,5})?)(?=[/?]|\Z)", re.I | re.A)
_URL_MARKS = "%/:?=&@+,;!$'()*[]"  # "#" is left out: in a map it is a sharp
_LABEL_CHARACTERS = 70


class SampleError(UserError):
    """A sample or a map cannot be used. The text is a clause that names it."""


class Place(NamedTuple):
    path: Path  # where it is on this machine, or will be once it is downloaded
    label: str
    url: str = ""
    is_map: bool = False
    is_named: bool = True  # the song or a file of the user's gives its host, and not a map from the web

    @property
    def host(self) -> str:
        return host_of(self.url)

    @property
    def is_missing(self) -> bool:
        return bool(self.url) and not os.path.exists(self.path)  # noqa: PTH110 (Path.exists can raise)


class Origin(NamedTuple):
    """What a map's relative paths start from: a folder, which they may not leave, or an address."""

    start: Path | str
    store: Path  # for what is downloaded
    named_hosts: frozenset[str] | None = None  # None: every host counts as named
    has_copies: bool = False  # a downloaded pack still has its address as `_base`, and its files beside the map

    def locate(self, text: str, is_map: bool = False) -> Place:
        text = expand(text)
        if isinstance(self.start, Path) and not is_address(text):
            return inside(self.start, unquote(text).replace("\\", "/"))._replace(is_map=is_map)
        url = quote(text, _URL_MARKS, errors="replace")
        if not is_address(url):
            url = urljoin(str(self.start), url.replace("[", "%5B").replace("]", "%5D"))
        is_named = self.named_hosts is None or host_of(url) in self.named_hosts
        label = f"{shortened(unquote(url).rstrip('/').rpartition('/')[2])} from {host_of(url)}"
        return Place(self.store / hashlib.sha256(url.encode()).hexdigest()[:40], label, url, is_map, is_named)


def downloads_folder() -> Path:
    return folders.cache() / "downloads"


def is_address(text: str) -> bool:
    return bool(_SCHEME.match(text))


def host_of(url: str) -> str:
    """With its port, if the address gives one."""
    if not (match := _WEB.match(url)):
        raise SampleError(f"{shortened(url)} is neither in the song's folder nor a plain http(s) address")
    return match[1].lower()


def expand(text: str) -> str:
    """`github:user/repo/branch/folder` as the address of that folder. Other text stays as it is."""
    if not text.startswith("github:"):
        return text
    parts = text.removeprefix("github:").strip("/").split("/")
    return "/".join([GITHUB, *parts, *["samples", "main"][len(parts) - 1 :], ""])


def inside(folder: Path, relative: str) -> Place:
    label = shortened(relative)
    try:
        root = Path(os.path.realpath(folder))
        # The text is judged before the disk is asked, since Windows would ask the network about //host/share.
        path = Path(os.path.normpath(root / relative))
        if not relative.startswith("/") and path.is_relative_to(root):
            path = Path(os.path.realpath(path))
            if path.is_relative_to(root):
                return Place(path, label)
    except OSError, ValueError:
        raise SampleError(f"{label} is no file's name") from None
    raise SampleError(f"{label} points outside its folder")


def read(place: Place, most_bytes: int) -> bytes:
    status_of(place, most_bytes)
    try:
        return place.path.read_bytes()
    except OSError as error:
        raise SampleError(f"{place.label} cannot be read ({error.strerror})") from None


def status_of(place: Place, most_bytes: int) -> os.stat_result:
    try:
        if not place.path.is_file():  # reading a pipe or a device might never end
            raise SampleError(f"there is no file {place.label}")
        status = place.path.stat()
    except OSError as error:
        raise SampleError(f"{place.label} cannot be read ({error.strerror})") from None
    if status.st_size > most_bytes:
        raise SampleError(f"{place.label} is larger than the limit of {megabytes(most_bytes)}")
    return status


def megabytes(count: int) -> str:
    return f"{count / 1e6:,.{int(0 < count < 1e7)}f} MB".replace(".0 ", " ")


def shortened(text: str) -> str:
    return text if len(text) <= _LABEL_CHARACTERS else "…" + text[1 - _LABEL_CHARACTERS :]
