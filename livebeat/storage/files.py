"""Ways to write a file that lose nothing, whenever the program is killed and whoever else is writing."""

import itertools
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from livebeat.drafts import drafted

# Takes a sentence for the user. Storage reports trouble through it and carries on.
Notify = Callable[[str], None]


class NewerFileError(Exception):
    """The file has a format that this version does not know, and must be left as it is."""

    def __str__(self) -> str:
        return "it is from a newer livebeat"


def write_whole(path: Path, text: str) -> None:
    """Leaves either the old file or the new one, never a part."""
    path = path.resolve() if path.is_symlink() else path  # a link stays one
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafted(path) as draft, draft.open("x", encoding="utf-8", newline="") as file:
        if path.exists():
            check_writable(path)  # of a read-only file, Windows would refuse to replace it and then to delete the draft
            shutil.copymode(path, draft)
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def check_writable(path: Path) -> None:
    """Raises now the OSError that writing would raise at the end of long work. It changes nothing."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        path.open("ab").close()
    else:
        path.unlink()


def claim_name(folder: Path, stem: str, suffix: str) -> Path:
    """Creates an empty file under the first free name of stem, stem-2, stem-3..."""
    folder.mkdir(parents=True, exist_ok=True)
    numbers = itertools.count(2)
    path = folder / f"{stem}{suffix}"
    while True:
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            path = folder / f"{stem}-{next(numbers)}{suffix}"
        else:
            return path


def fill_claimed(path: Path, text: str) -> Path:
    """Writes a file that was just created empty, or gives its name up again."""
    try:
        write_whole(path, text)
    except OSError:
        path.unlink()
        raise
    return path


def set_aside(path: Path) -> Path:
    """Moves a damaged file to a name of its own, and returns that."""
    return path.replace(claim_name(path.parent, f"{path.stem}.damaged", path.suffix))


def reason(error: Exception) -> str:
    """An error in words, without Python's number and path."""
    return str(getattr(error, "strerror", None) or error)
