"""Reads the patches from assets/instruments/ and assets/kits/."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from livebeat import folders
from livebeat.audio.instruments.patch import Layer, Patch
from livebeat.sounds.catalogue import KIT_PIECES, STANDARD_KIT

Table = dict[str, Any]


def variant_count(name: str, kit: str = STANDARD_KIT) -> int:
    """How many different sounds `n` chooses from."""
    return len(_variants(name, kit))


@cache
def load_patch(name: str, kit: str = STANDARD_KIT, variant: int = 0) -> Patch:
    changes = dict(_variants(name, kit)[variant])
    table = _definition(changes.pop("patch", name), changes.pop("kit", kit))
    changes["tune"] = changes.get("tune", 0) + table.get("tune", 0)
    changes["length"] = changes.get("length", 1) * table.get("length", 1)
    table = _merged(table, changes)
    table.pop("variants", None)
    layers = [_layer(value) for value in table.values() if isinstance(value, dict)]
    settings = {key: value for key, value in table.items() if not isinstance(value, dict)}
    return Patch([layer for layer in layers if layer.level], **settings)


def _layer(table: Table) -> Layer:
    if "drum" in table:
        kit, name = table["drum"].split()
        table = table | {"drum": load_patch(name, kit)}
    return Layer(**table)


def _variants(name: str, kit: str) -> list[Table]:
    variants: list[Table] = _definition(name, kit).get("variants", [{}])
    return variants


@cache
def _definition(name: str, kit: str) -> Table:
    """A patch's table, with all that it takes from the patch that it is `like` and from its file's `[all]`."""
    file = _read(folders.ASSETS / "kits" / f"{kit}.toml" if name in KIT_PIECES else _files()[name])
    table = dict(file[name])
    like_kit, _, like = table.pop("like", "").rpartition(" ")
    inherited = _definition(like, like_kit or kit) if like else {}
    return _merged(_merged(inherited, file.get("all", {})), table)


def _merged(base: Table, changes: Table) -> Table:
    """A layer that names its model replaces the one in `base`; any other only changes it."""
    changed = {key for key, value in changes.items() if isinstance(value, dict) and "model" not in value}
    return base | changes | {key: base[key] | changes[key] for key in changed}


@cache
def _read(path: Path) -> Table:
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def _files() -> dict[str, Path]:
    """Where each patch is, found without parsing the families that a song does not use."""
    return {
        name: path
        for path in (folders.ASSETS / "instruments").glob("*.toml")
        for name in re.findall(r"^\[(\w+)\]", path.read_text(encoding="utf-8"), re.MULTILINE)
    }
