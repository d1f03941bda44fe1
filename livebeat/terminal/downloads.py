"""Downloads, as a terminal asks about them and shows them."""

import sys
from collections.abc import Collection, Iterable
from concurrent.futures import wait
from fractions import Fraction
from typing import NamedTuple

from livebeat.audio.samples.supply import Wants
from livebeat.language.song import Song
from livebeat.stage.downloads import MOST_BYTES, Download, Outcome, Wanted, survey_song
from livebeat.terminal.progress import progress_bar
from livebeat.terminal.remarks import tell

_REFRESH_SECONDS = 0.1


class Consent(NamedTuple):
    """What the command line agrees to."""

    named: bool  # the hosts that the song itself names
    hosts: tuple[str, ...]


def download_for(song: Song, cycles: float | Fraction | None, consent: Consent) -> None:
    """A failure leaves its stand-in."""
    if any(consent) and (wants := survey_song(song, cycles).wants):
        agreed = [*(wants.named_hosts if consent.named else ()), *(host.lower() for host in consent.hosts)]
        outcome = download(wants, list(dict.fromkeys(agreed)), MOST_BYTES)
        if outcome.trouble:
            tell(outcome.trouble)
        if outcome.further_hosts:
            tell(_advice(outcome.further_hosts, ()))


def mention(wants: Wants) -> None:
    """Says which hosts would be asked, and how to agree."""
    if wants:
        tell(_advice(wants.hosts, wants.named_hosts))


def _advice(hosts: Collection[str], named: Collection[str]) -> str:
    options = dict.fromkeys("--download" if host in named else f"--download-from {host}" for host in hosts)
    return f"this song wants samples from {', '.join(hosts)}; add {' '.join(options)} to fetch them"


def download(wanted: Wanted, hosts: list[str], most_bytes: int) -> Outcome:
    while True:
        if hosts:
            tell(f"downloading from {', '.join(hosts)}")
        running = Download(wanted, hosts, most_bytes)
        try:
            with progress_bar("Downloading") as show:
                while not wait([running.done], _REFRESH_SECONDS).done:
                    show(running.progress.share, str(running.progress))
        finally:  # after Ctrl+C, a moment to delete the unfinished files
            running.cancel()
            wait([running.done], 1)
        outcome = running.done.result()
        if not (outcome.further_hosts and ask(outcome.further_hosts)):
            return outcome
        hosts = [*hosts, *outcome.further_hosts]


def ask(hosts: Iterable[str]) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(f"Download samples from {', '.join(hosts)}? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
