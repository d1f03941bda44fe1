"""Rendering a song to a file, with a progress bar."""

from fractions import Fraction
from itertools import chain, islice
from pathlib import Path

from livebeat.audio.bank import bank_for
from livebeat.audio.render import render
from livebeat.language.song import Song
from livebeat.schedule.level import level_cycles, stream_cues
from livebeat.terminal.downloads import Consent, download_for, mention
from livebeat.terminal.progress import progress_bar
from livebeat.terminal.remarks import tell


def render_song(song: Song, cycles: float | Fraction | None, path: Path, consent: Consent) -> None:
    download_for(song, cycles, consent)
    bank = bank_for(song)
    cues, end_sample = stream_cues(song, level_cycles(song, cycles))
    first = list(islice(cues, 1))
    with progress_bar("Rendering") as progress:
        render(chain(first, cues), end_sample, path, bank, progress)
    if not first:
        tell("the song makes no sound, so the file holds only silence; `livebeat check` may tell why")
    tell(*bank.notices)
    if not any(consent):
        mention(bank.samples.wants)
