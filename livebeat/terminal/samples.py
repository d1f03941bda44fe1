"""`livebeat samples`, and downloads as a terminal asks about them and shows them."""

import shutil
import sys
import textwrap
from collections.abc import Collection, Iterable
from concurrent.futures import wait
from fractions import Fraction
from typing import NamedTuple

from livebeat import folders
from livebeat.audio.samples.index import user_entries
from livebeat.audio.samples.packs import Pack, packs
from livebeat.audio.samples.places import SampleError, downloads_folder
from livebeat.audio.samples.supply import Wants
from livebeat.errors import UserError
from livebeat.language.errors import printable
from livebeat.language.song import Song
from livebeat.sounds import catalogue
from livebeat.stage.downloads import MOST_BYTES, Download, Outcome, Wanted, survey_song
from livebeat.terminal.progress import progress_bar
from livebeat.terminal.remarks import note

_MOST_PACK_BYTES = 10_000_000_000
_REFRESH_SECONDS = 0.1


class Consent(NamedTuple):
    """What the command line agrees to."""

    named: bool  # the hosts that the song itself names
    hosts: list[str] | None


def print_sounds() -> None:
    groups: dict[str, list[str]] = {"Synths": [], "Drums": [], "Instruments": [], "General MIDI": []}
    for sound in map(catalogue.lookup, catalogue.names()):
        kind = "Drums" if sound.kind is catalogue.Kind.DRUM else "Instruments"
        groups["Synths" if sound.synth else "General MIDI" if sound.name.startswith("gm_") else kind].append(sound.name)
    for heading, names in groups.items():
        _print_group(heading, names)
    _print_group(f"Banks, each with {' '.join(catalogue.KIT_PIECES)}", catalogue.banks())
    _print_group(f"Your samples, in {folders.samples()}", user_entries())
    for pack in packs().values():
        if pack.is_installed:
            try:
                _print_group(f"The pack {pack.name}", pack.entries())
            except SampleError as error:
                note([f"{error}: remove the pack {pack.name} and install it again"])
    print("Packs of recordings, which replace the synthesized sounds of the same names:")
    for pack in packs().values():
        print(_describe(pack))
    print("\nTo get one: livebeat samples install NAME")


def install_packs(names: list[str], agreed: bool) -> None:
    for pack in [_pack(name) for name in names]:
        print(_describe(pack))
        if not (agreed or _ask([pack.host])):
            raise UserError(f"nothing was downloaded; --download agrees to ask {pack.host}")
        outcome = _download(pack, [pack.host], _MOST_PACK_BYTES)
        if outcome.failures or outcome.further_hosts:
            cause = outcome.trouble or f"it leads to {', '.join(outcome.further_hosts)}, which was not agreed to"
            raise UserError(f"the pack {pack.name} is not complete: {cause}. Install it again to go on from here")
        print(f"Installed {pack.name}: {len(pack.entries())} sounds.")


def remove_packs(names: list[str]) -> None:
    for pack in [_pack(name) for name in names]:
        if not pack.folder.exists():
            raise UserError(f"the pack {pack.name} is not installed")
        pack.remove()
        print(f"Removed {pack.name}.")


def clear_downloads() -> None:
    if downloads_folder().exists():
        shutil.rmtree(downloads_folder())
    print("What songs have downloaded is deleted. Each will ask again.")


def download_for(song: Song, cycles: float | Fraction | None, consent: Consent) -> None:
    """A failure leaves its stand-in."""
    if any(consent) and (wants := survey_song(song, cycles).wants):
        agreed = [*(wants.named_hosts if consent.named else ()), *(host.lower() for host in consent.hosts or ())]
        outcome = _download(wants, list(dict.fromkeys(agreed)), MOST_BYTES)
        if outcome.trouble:
            note([outcome.trouble])
        if outcome.further_hosts:
            note([_advice(outcome.further_hosts, ())])


def mention(wants: Wants) -> None:
    """Says which hosts would be asked, and how to agree."""
    if wants:
        note([_advice(wants.hosts, wants.named_hosts)])


def _advice(hosts: Collection[str], named: Collection[str]) -> str:
    options = dict.fromkeys("--download" if host in named else f"--download-from {host}" for host in hosts)
    return f"this song wants samples from {', '.join(hosts)}; add {' '.join(options)} to fetch them"


def _download(wanted: Wanted, hosts: list[str], most_bytes: int) -> Outcome:
    while True:
        if hosts:
            note([f"downloading from {', '.join(hosts)}"])
        download = Download(wanted, hosts, most_bytes)
        try:
            with progress_bar("Downloading") as show:
                while not wait([download.done], _REFRESH_SECONDS).done:
                    show(download.progress.share, str(download.progress))
        finally:  # after Ctrl+C, a moment to delete the unfinished files
            download.cancel()
            wait([download.done], 1)
        outcome = download.done.result()
        if not (outcome.further_hosts and _ask(outcome.further_hosts)):
            return outcome
        hosts = [*hosts, *outcome.further_hosts]


def _ask(hosts: Iterable[str]) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(f"Download samples from {', '.join(hosts)}? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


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
