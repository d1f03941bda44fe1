"""`livebeat samples`: the sounds that there are, and the packs of recorded ones."""

import shutil
import textwrap
from collections.abc import Iterable

from livebeat import folders
from livebeat.audio.samples.index import user_entries
from livebeat.audio.samples.packs import Pack, packs
from livebeat.audio.samples.places import SampleError, downloads_folder
from livebeat.errors import UserError
from livebeat.language.errors import printable
from livebeat.sounds import catalogue
from livebeat.terminal.downloads import ask, download
from livebeat.terminal.help import sound_groups
from livebeat.terminal.remarks import tell

_MOST_PACK_BYTES = 10_000_000_000


def print_sounds() -> None:
    for heading, names in sound_groups().items():
        _print_group(heading.capitalize(), names)
    _print_group(f"Banks, each with {' '.join(catalogue.KIT_PIECES)}", catalogue.banks())
    _print_group(f"Your samples, in {folders.samples()}", user_entries())
    for pack in packs().values():
        if pack.is_installed:
            try:
                _print_group(f"The pack {pack.name}", pack.entries())
            except SampleError as error:
                tell(f"{error}: remove the pack {pack.name} and install it again")
    print("Packs of recordings, which replace the synthesized sounds of the same names:")
    for pack in packs().values():
        print(_describe(pack))
    print("\nTo get one: livebeat samples install NAME")


def install_packs(names: tuple[str, ...], agreed: bool) -> None:
    for pack in [_pack(name) for name in names]:
        print(_describe(pack))
        if not (agreed or ask([pack.host])):
            raise UserError(f"nothing was downloaded; --download agrees to ask {pack.host}")
        outcome = download(pack, [pack.host], _MOST_PACK_BYTES)
        if outcome.failures or outcome.further_hosts:
            cause = outcome.trouble or f"it leads to {', '.join(outcome.further_hosts)}, which was not agreed to"
            raise UserError(f"the pack {pack.name} is not complete: {cause}. Install it again to go on from here")
        print(f"Installed {pack.name}: {len(pack.entries())} sounds.")


def remove_packs(names: tuple[str, ...]) -> None:
    for pack in [_pack(name) for name in names]:
        if not pack.folder.exists():
            raise UserError(f"the pack {pack.name} is not installed")
        pack.remove()
        print(f"Removed {pack.name}.")


def clear_downloads() -> None:
    if downloads_folder().exists():
        shutil.rmtree(downloads_folder())
    print("What songs have downloaded is deleted. Each will ask again.")


def _pack(name: str) -> Pack:
    if name.lower() not in packs():
        raise UserError(f"there is no pack '{name}'; there are {', '.join(packs())}")
    return packs()[name.lower()]


def _describe(pack: Pack) -> str:
    lines = [pack.about + " [installed]" * pack.is_installed, f"Licence: {pack.licence} ({pack.home})"]
    return f"  {pack.name:15}" + f"\n{'':17}".join([*lines, f"From: {pack.host}"])


def _print_group(heading: str, names: Iterable[str]) -> None:
    text = printable(" ".join(sorted(names))) or "(none)"
    width = shutil.get_terminal_size().columns
    print(f"{printable(heading)}:", textwrap.fill(text, width, initial_indent="  ", subsequent_indent="  "), sep="\n")
    print()
