"""What each sound name is: a drum, an instrument or a live synth, and what plays for a name nobody knows."""

import re
import tomllib
import zlib
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache

from livebeat import folders

STANDARD_KIT = "standard"
KIT_PIECES = ("bd", "sd", "rim", "cp", "hh", "oh", "cr", "rd", "lt", "mt", "ht", "sh", "cb", "tb", "perc", "misc", "fx")


class Kind(StrEnum):
    DRUM = "drum"  # plays like a sample: whole, and `note` repitches it from MIDI 36
    PITCHED = "pitched"  # plays the true pitch and dies away
    SUSTAINED = "sustained"  # plays the true pitch for as long as it is held


@dataclass(frozen=True, slots=True)
class Sound:
    name: str  # as asked, in lower case; `bank_name` when banked
    kind: Kind
    role: str = ""  # of a drum: kick, snare, clap, hat, open_hat, cymbal, tom, perc or noise
    synth: str | None = None  # the live synth that plays it
    known: bool = True
    stand_in: str = ""  # what plays for it, in words for the user
    patch: str = ""  # the definition that is baked for it, unless it is a live synth
    kit: str = STANDARD_KIT

    @property
    def level(self) -> float:
        """Its level beside a drum sample's: Strudel plays its synths and its General MIDI instruments at 0.3."""
        return 0.3 if self.synth or self.kind is not Kind.DRUM or self.name.startswith("gm_") else 1.0

    @property
    def is_gated(self) -> bool:
        """Whether it is let go when its event ends. Any other sound rings out, as a sample does."""
        return bool(self.synth) or self.kind is Kind.SUSTAINED or self.name.startswith("gm_")


_TONES = "sine triangle square sawtooth supersaw pulse bytebeat zzfx z_sine z_triangle z_square z_sawtooth z_tan"
_NOISES = "white pink brown crackle z_noise"
_SYNTH_ALIASES = {"sin": "sine", "tri": "triangle", "sqr": "square", "saw": "sawtooth"}
_PLAIN_STAND_INS = ("short_pluck", "short_marimba", "short_kalimba")


def lookup(name: str, bank: str | None = None) -> Sound:
    """The sound that `s(name).bank(bank)` plays. An unknown name gets a stand-in."""
    return _lookup((f"{bank}_{name}" if bank else name).lower(), name.lower())


def names() -> list[str]:
    """Every known name that needs no bank."""
    return sorted(_known())


def banks() -> dict[str, str]:
    """Every known bank name, and the kit that plays for it."""
    return dict(_kits())


@cache
def bank_aliases() -> dict[str, str]:
    """Each bank's short name, and its full one."""
    machines = [machine.split("=") for listed in tomllib.loads(_read("banks")).values() for machine in listed.split()]
    return {spellings[-1]: spellings[0] for spellings in machines}


@lru_cache(maxsize=4096)
def _lookup(name: str, unbanked: str) -> Sound:
    if name in _known():
        return _known()[name]
    bank, _, piece = name.rpartition("_")
    if bank in _kits() and piece in KIT_PIECES:
        return replace(_known()[piece], name=name, kit=_kits()[bank], stand_in=f"{_kits()[bank]} {piece}")
    nearest = _known().get(unbanked) or _guess(unbanked)
    if name.startswith("wt_") and nearest.kind is not Kind.SUSTAINED:
        nearest = _patches()["wavetable"]
    if nearest.patch in KIT_PIECES and (kit := _guess_kit(name)) != STANDARD_KIT:
        nearest = replace(nearest, kit=kit, stand_in=f"{kit} {nearest.patch}")
    return replace(nearest, name=name, known=False)


def _guess(name: str) -> Sound:
    parts = re.findall("[a-z]+", name)
    found = [word for word in _words() if (word in name if len(word) > 2 else word in parts)]
    if found:
        # "808" suggests a kick only when nothing else is said. Of equals, the later word names the thing.
        return _words()[max(found, key=lambda word: (not word.isdigit(), len(word), name.rfind(word)))]
    choice = zlib.crc32(ascii(name).encode()) % len(_PLAIN_STAND_INS)
    return _patches()["piano" if name.startswith("gm_") else _PLAIN_STAND_INS[choice]]


def _guess_kit(name: str) -> str:
    marks = {bank: kit for bank, kit in _kits().items() if len(bank) > 2} | {
        kit.removeprefix("tr"): kit for kit in _kits().values()
    }
    return marks.get(max((mark for mark in marks if mark in name), key=len, default=""), STANDARD_KIT)


@cache
def _headings() -> dict[str, dict[str, str]]:
    return tomllib.loads(_read("names"))


def _read(table: str) -> str:
    return (folders.ASSETS / "sounds" / f"{table}.toml").read_text(encoding="utf-8")


@cache
def _patches() -> dict[str, Sound]:
    sounds = {}
    for heading, patches in _headings().items():
        kind, role = (Kind(heading), "") if heading in (Kind.PITCHED, Kind.SUSTAINED) else (Kind.DRUM, heading)
        for patch in patches:
            sounds[patch] = Sound(patch, kind, role, stand_in=patch.replace("_", " "), patch=patch)
    return sounds


@cache
def _known() -> dict[str, Sound]:
    sounds = {name: Sound(name, Kind.SUSTAINED, synth=name, stand_in=name) for name in _TONES.split()}
    sounds |= {name: Sound(name, Kind.DRUM, "noise", synth=name, stand_in=name) for name in _NOISES.split()}
    sounds["sbd"] = Sound("sbd", Kind.DRUM, "kick", synth="sbd", stand_in="sbd")
    sounds |= {alias: replace(sounds[name], name=alias) for alias, name in _SYNTH_ALIASES.items()}
    for patches in _headings().values():
        for patch, listed in patches.items():
            sounds |= {name: replace(_patches()[patch], name=name) for name in listed.split()}
    return sounds


@cache
def _kits() -> dict[str, str]:
    machines = tomllib.loads(_read("banks"))
    return {bank: kit for kit, listed in machines.items() for bank in listed.replace("=", " ").split()}


@cache
def _words() -> dict[str, Sound]:
    words = _patches() | {name: sound for name, sound in _known().items() if not sound.synth}
    for patch, listed in tomllib.loads(_read("stand_ins")).items():
        words |= dict.fromkeys(listed.split(), _patches()[patch])
    return words
