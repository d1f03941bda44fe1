"""The other names that a song gives to sounds and banks."""

from typing import Any


class Aliases:
    """Each table goes from an alias, in lower case, to the name that it stands for."""

    def __init__(self) -> None:
        self.sounds: dict[str, str] = {}
        self.banks: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self.sounds or self.banks)

    def resolved(self, value: Any) -> Any:
        if type(value) is not dict:
            return value
        key, table = ("bank", self.banks) if value.get("bank") else ("s", self.sounds)
        name = value.get(key)
        original = type(name) is str and table.get(name.lower())
        return value | {key: original} if original else value
