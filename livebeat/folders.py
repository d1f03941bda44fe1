"""Where livebeat's own data and the user's files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout has it beside the package.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

ASSETS = _DATA / "assets"
GRAMMAR = _DATA / "grammar"
PATTERNS = _DATA / "patterns"


def _user_folder(kind: str, usual: Path) -> Path:
    home = os.environ.get("LIVEBEAT_HOME")
    return Path(home) / kind if home else usual


def config() -> Path:
    """Holds the settings."""
    return _user_folder("config", platformdirs.user_config_path("livebeat", appauthor=False))


def data() -> Path:
    """Holds what the user made: scores, replays, songs and samples."""
    return _user_folder("data", platformdirs.user_data_path("livebeat", appauthor=False))


def cache() -> Path:
    """Holds what can be made or fetched again, and logs."""
    return _user_folder("cache", platformdirs.user_cache_path("livebeat", appauthor=False))


def songs() -> Path:
    return data() / "songs"


def samples() -> Path:
    return data() / "samples"
