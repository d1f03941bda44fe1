"""Settings in a TOML file that the user may also edit by hand."""

from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from livebeat import folders
from livebeat.storage.files import NewerFileError, Notify, reason, set_aside, write_whole
from livebeat.storage.settings import (
    BINDING_RULES,
    DEFAULT_KEYS,
    OFFSET_RULE,
    RULES,
    Offsets,
    Rule,
    Settings,
    list_rule,
)

VERSION = 1
_HEADING = (
    f"# livebeat's settings. What is not here has its default, and your comments are kept.\nversion = {VERSION}\n"
)

Place = tuple[str, ...]  # the tables that lead to a value, then its key


class SettingsFile:
    """Loads `settings`. Saving writes only what this game changed, into the file as it then stands."""

    def __init__(self, notify: Notify) -> None:
        self.path = folders.config() / "settings.toml"
        self.settings = Settings()
        self._notify = notify
        try:
            self._take(self._read().unwrap())
        except (OSError, NewerFileError) as error:
            notify(f"Using the default settings, as {self.path} cannot be read: {reason(error)}.")
        self._saved = _by_place(self.settings)

    def save(self) -> None:
        values = _by_place(self.settings)
        changes = {place: value for place, value in values.items() if self._saved.get(place) != value}
        if not changes:
            return
        try:
            document = self._read()
            document.setdefault("version", VERSION)
            for (*tables, key), value in changes.items():
                table: Any = document
                for name in tables:
                    table = table.setdefault(name, {})
                table[key] = value
            write_whole(self.path, document.as_string())
        except (OSError, NewerFileError) as error:
            self._notify(f"The settings hold until you quit, as {self.path} cannot be written: {reason(error)}.")
        else:
            self._saved = values

    def _read(self) -> tomlkit.TOMLDocument:
        try:
            document = tomlkit.parse(self.path.read_bytes().decode("utf-8-sig"))
            _check_shape(document.unwrap())
        except FileNotFoundError:
            return tomlkit.parse(_HEADING)
        except (TOMLKitError, ValueError) as error:
            self._notify(f"The settings file is damaged ({error}). It is kept as {set_aside(self.path)}.")
            return tomlkit.parse(_HEADING)
        return document

    def _take(self, values: dict[str, Any]) -> None:
        for name, rule in RULES.items():
            if self._holds(values, name, rule):
                setattr(self.settings, name, values[name])
        for name, rule in BINDING_RULES.items():
            for lanes in DEFAULT_KEYS:
                if self._holds(values.get(name, {}), str(lanes), list_rule(lanes, rule), within=f"{name}."):
                    getattr(self.settings, name)[lanes] = tuple(values[name][str(lanes)])
        for device, table in values.get("offsets", {}).items():
            good = [key for key in Offsets._fields if self._holds(table, key, OFFSET_RULE, f"offsets.{device}.")]
            self.settings.offsets[device] = Offsets(**{key: table[key] for key in good})

    def _holds(self, table: dict[str, Any], key: str, rule: Rule, within: str = "") -> bool:
        if key not in table:
            return False
        if rule.accepts(table[key]):
            return True
        self._notify(f"{self.path.name}: {within}{key} must be {rule.wanted}, not {table[key]!r}. Using the default.")
        return False


def _check_shape(values: dict[str, Any]) -> None:
    version = values.get("version", VERSION)
    if type(version) is not int:
        raise ValueError("version must be a whole number")
    if version > VERSION:
        raise NewerFileError
    tables = {name: values.get(name, {}) for name in (*BINDING_RULES, "offsets")}
    if isinstance(tables["offsets"], dict):
        tables |= {f"offsets.{device}": table for device, table in tables["offsets"].items()}
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise ValueError(f"{name} must be a table")


def _by_place(settings: Settings) -> dict[Place, object]:
    values: dict[Place, object] = {(name,): getattr(settings, name) for name in RULES}
    for name in BINDING_RULES:
        values |= {(name, str(lanes)): list(codes) for lanes, codes in getattr(settings, name).items()}
    for device, offsets in settings.offsets.items():
        values |= {("offsets", device, key): value for key, value in offsets._asdict().items()}
    return values
