"""Opens a sound file for writing, in the format that its suffix names."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import soundfile

# libsndfile's container and encoding for each.
FORMATS = {
    ".wav": ("WAV", "FLOAT"),
    ".flac": ("FLAC", "PCM_24"),
    ".ogg": ("OGG", "VORBIS"),
    ".mp3": ("MP3", "MPEG_LAYER_III"),
}
_SFC_SET_UPDATE_HEADER_AUTO = 0x1061  # from sndfile.h; soundfile has no method for it


def format_of(path: Path) -> tuple[str, str]:
    if path.suffix.lower() not in FORMATS:
        raise ValueError(f"{path.name}: a sound file's name must end in one of {', '.join(FORMATS)}")
    return FORMATS[path.suffix.lower()]


@contextmanager
def open_for_writing(path: Path, rate: int, file_format: tuple[str, str]) -> Iterator[soundfile.SoundFile]:
    """A WAV file is valid after each write, even if it is never closed. Any failure is an OSError."""
    path.open("wb").close()
    name = str(path) if sys.platform == "win32" else os.fsencode(path)  # soundfile takes only valid Unicode
    try:
        with soundfile.SoundFile(name, "w", rate, 2, file_format[1], format=file_format[0]) as file:
            if file_format[0] == "WAV":
                soundfile._snd.sf_command(file._file, _SFC_SET_UPDATE_HEADER_AUTO, soundfile._ffi.NULL, 1)
            yield file
    except soundfile.LibsndfileError as error:
        _check_room(path)
        raise OSError(None, error.error_string, str(path)) from error
    _check_room(path)


def _check_room(path: Path) -> None:
    """libsndfile calls a full disk a "System error", and does not report it at all for an encoder's last bytes."""
    try:
        with path.open("ab", buffering=0) as file:
            size = file.tell()
            file.write(b"\0")
            file.truncate(size)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
