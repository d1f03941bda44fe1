"""Opens a sound file for writing, in the format that its suffix names."""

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


def open_for_writing(path: Path, rate: int, file_format: tuple[str, str]) -> soundfile.SoundFile:
    """A WAV file is valid after each write, even if it is never closed."""
    path.open("wb").close()  # libsndfile would call any failure a "System error"
    file = soundfile.SoundFile(path, "w", rate, 2, file_format[1], format=file_format[0])
    if file_format[0] == "WAV":
        soundfile._snd.sf_command(file._file, _SFC_SET_UPDATE_HEADER_AUTO, soundfile._ffi.NULL, 1)
    return file
