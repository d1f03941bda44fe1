"""The `livebeat` command. Each subcommand imports what it needs when it runs, so that all of them start quickly."""

import gc
import io
import math
import os
import random
import signal
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from livebeat.chart.notes import MOST_LANES, Difficulty
from livebeat.errors import UserError
from livebeat.wording import alternatives

app = typer.Typer(
    rich_markup_mode=None,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


class ModeName(StrEnum):
    LANES = "lanes"
    DECK = "deck"
    STARS = "stars"
    CROWD = "crowd"


def _positive(cycles: float | None) -> float | None:
    if cycles is not None and not 0 < cycles < math.inf:
        raise typer.BadParameter("it must be a number above 0")
    return cycles


_AUDIO_SUFFIXES = (".wav", ".flac", ".ogg", ".mp3")
_SONG_HELP = "A file, the name of a song from `livebeat songs`, or a strudel.cc share link."
_JAM_HELP = f"{_SONG_HELP} Each save of a file is played. A NAME.strudel that is not there starts empty."
SongArgument = Annotated[str, typer.Argument(metavar="SONG", help=_SONG_HELP)]
_CYCLES = typer.Option(metavar="N", help="How many of the song's cycles to use.", callback=_positive)
Cycles = Annotated[float | None, _CYCLES]
DifficultyOption = Annotated[Difficulty, typer.Option(case_sensitive=False, help="How hard the chart is.")]
Lanes = Annotated[int, typer.Option(min=1, max=MOST_LANES, metavar="N", help="The number of lanes.")]
Tracks = Annotated[list[str] | None, typer.Option("--track", metavar="NAME", help="Chart this track; may repeat.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Download = Annotated[bool, typer.Option("--download", help="Fetch samples from the hosts that the song names.")]
Hosts = Annotated[
    list[str] | None, typer.Option("--download-from", metavar="HOST", help="Fetch samples from this host; may repeat.")
]


@app.callback(invoke_without_command=True)
def game(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """A live-coded rhythm game: any Strudel song is a level. With no command, the game opens."""
    if version:
        from importlib import metadata

        print(f"livebeat {metadata.version('livebeat')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from livebeat.ui.launch import open_game

        open_game()


@app.command()
def play(
    song: SongArgument,
    mode: Annotated[ModeName, typer.Option(case_sensitive=False, help="The way to play it.")] = ModeName.LANES,
    difficulty: DifficultyOption = Difficulty.NORMAL,
    speed: Annotated[float, typer.Option(metavar="PERCENT", help="Slower or faster, at the same pitch.")] = 100,
    tracks: Tracks = None,
    cycles: Cycles = None,
    autoplay: Annotated[bool, typer.Option("--autoplay", help="Watch the game press the keys.")] = False,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the result as JSON, and exit.")] = None,
    download: Download = False,
    hosts: Hosts = None,
) -> None:
    """Play a song as a level."""
    from livebeat.language.song import evaluate
    from livebeat.stage.modes import MODES, Option
    from livebeat.storage.songs import find_song
    from livebeat.terminal.downloads import Consent, download_for, mention
    from livebeat.terminal.songs import check_tracks
    from livebeat.ui.launch import play_song
    from livebeat.ui.practice import SPEEDS

    if not SPEEDS[0] <= speed / 100 <= SPEEDS[1]:
        raise typer.BadParameter("it must be from {:.0%} to {:.0%}".format(*SPEEDS), param_hint="--speed")
    for flag, given, offered in (
        ("--speed", speed != 100, Option.PRACTICE),
        ("--track", tracks, Option.PART),
    ):
        if given and not MODES[mode].options & offered:
            raise typer.BadParameter(f"the mode {mode} has no such choice", param_hint=flag)
    source = find_song(song)
    if tracks:
        check_tracks(evaluate(source), tracks)
    if download or hosts:
        download_for(evaluate(source), cycles, Consent(download, hosts))
    on_wants = (lambda _: None) if download or hosts else mention if report else None
    play_song(source, mode.value, difficulty, cycles, autoplay, report, on_wants, speed / 100, tuple(tracks or ()))


@app.command()
def jam(
    song: Annotated[str | None, typer.Argument(metavar="[SONG]", help=_JAM_HELP)] = None,
    terminal: Annotated[bool, typer.Option("--terminal", help="At a prompt or from a pipe, with no window.")] = False,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write what is heard to an audio file.")] = None,
) -> None:
    """Rewrite a song while it plays."""
    from livebeat.terminal.songs import find_or_begin

    if record:
        _check_output(record, _AUDIO_SUFFIXES, "--record")
        if record.exists() and record.stat().st_size:  # a render can be made again, but a performance cannot
            raise UserError(f"{record} is already there. Record to another name, or delete it first.")
    source = find_or_begin(song) if song else None
    if terminal:
        from livebeat.terminal.jam import jam_in_terminal

        jam_in_terminal(source, record)
    else:
        from livebeat.ui.jam.launch import jam_in_window

        jam_in_window(source, record)


@app.command()
def songs(as_json: Json = False) -> None:
    """List the built-in songs and your own."""
    from livebeat.terminal.listings import print_songs

    print_songs(as_json)


@app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The song is written to NAME.strudel.")],
    style: Annotated[str | None, typer.Option(help="Such as house or chiptune; by default the seed picks.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same song.")] = None,
) -> None:
    """Compose a whole song to play or to edit."""
    from livebeat.compose.song import STYLES, compose
    from livebeat.storage.files import fill_claimed

    if style is not None and (style := style.lower()) not in STYLES:
        raise typer.BadParameter(f"it must be {alternatives(list(STYLES))}", param_hint="--style")
    text = compose(style, random.randrange(1_000_000) if seed is None else seed)
    path = Path(f"{name.removesuffix('.strudel')}.strudel")
    if not path.suffix:
        raise typer.BadParameter("the song needs a name", param_hint="NAME")
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise UserError(f"{path} is already there. Choose another name, or delete it first.") from None
    fill_claimed(path, text)
    print(f'Wrote {path}. Try: livebeat play "{path}"')  # the quotes that every shell takes


@app.command()
def check(songs: Annotated[list[str], typer.Argument(metavar="SONG", help=_SONG_HELP)]) -> None:
    """Find the mistakes in songs, and what would silently go wrong."""
    from livebeat.terminal.songs import check_songs

    raise typer.Exit(0 if check_songs(songs) else 1)


@app.command()
def events(song: SongArgument, cycles: Annotated[float, _CYCLES] = 4, as_json: Json = False) -> None:
    """List a song's events."""
    from livebeat.terminal.listings import print_events
    from livebeat.terminal.songs import open_song

    print_events(open_song(song), cycles, as_json)


@app.command()
def chart(
    song: SongArgument,
    difficulty: DifficultyOption = Difficulty.NORMAL,
    lanes: Lanes = 4,
    tracks: Tracks = None,
    cycles: Cycles = None,
    as_json: Json = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE.png", help="Draw it.")] = None,
) -> None:
    """List the notes that a player would get, or draw them."""
    from livebeat.terminal.charts import chart_song, print_json, print_rows
    from livebeat.terminal.songs import open_song

    if output:
        _check_output(output, (".png",))
    schedule, charts = chart_song(open_song(song), cycles, lanes, tuple(tracks or ()))
    if output:
        from livebeat.ui.chart_picture import draw_chart

        draw_chart(schedule, charts, output)
        _tell_written(output)
    if as_json:
        print_json(charts[difficulty])
    elif not output:
        print_rows(schedule, charts[difficulty])


@app.command()
def render(
    song: SongArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .wav, .flac, .ogg or .mp3 file.")],
    cycles: Cycles = None,
    download: Download = False,
    hosts: Hosts = None,
) -> None:
    """Write a song's audio."""
    gc.disable()  # imports make no garbage, and searching them for some is a tenth of a short render
    from livebeat.terminal.downloads import Consent
    from livebeat.terminal.rendering import render_song
    from livebeat.terminal.songs import open_song

    gc.freeze()
    gc.enable()
    _check_output(output, _AUDIO_SUFFIXES)
    _tidy_up_if_terminated()
    render_song(open_song(song), cycles, output, Consent(download, hosts))
    _tell_written(output)


@app.command()
def export(
    song: SongArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="An .osz, .ssc or .mid file.")],
    lanes: Lanes = 4,
    tracks: Tracks = None,
    cycles: Cycles = None,
    download: Download = False,
    hosts: Hosts = None,
) -> None:
    """Write a song for osu!mania, StepMania or a DAW."""
    from livebeat.terminal.charts import export_song
    from livebeat.terminal.downloads import Consent
    from livebeat.terminal.songs import open_song

    _check_output(output, (".osz", ".ssc", ".mid"))
    _tidy_up_if_terminated()
    export_song(open_song(song), cycles, lanes, tuple(tracks or ()), output, Consent(download, hosts))
    _tell_written(output)


samples = typer.Typer()
app.add_typer(samples, name="samples")
Packs = Annotated[list[str], typer.Argument(metavar="PACK", help="A pack that `livebeat samples` offers.")]


@samples.callback(invoke_without_command=True)
def list_sounds(context: typer.Context) -> None:
    """List the sounds, and install packs of recorded ones."""
    from livebeat.terminal.samples import print_sounds

    if context.invoked_subcommand is None:
        print_sounds()


@samples.command()
def install(
    packs: Packs, download: Annotated[bool, typer.Option("--download", help="Agree without being asked.")] = False
) -> None:
    """Download packs, which replace the synthesized sounds."""
    from livebeat.terminal.samples import install_packs

    install_packs(packs, download)


@samples.command()
def remove(packs: Packs) -> None:
    """Delete packs, and go back to the synthesized sounds."""
    from livebeat.terminal.samples import remove_packs

    remove_packs(packs)


@samples.command()
def clear() -> None:
    """Delete what songs have downloaded."""
    from livebeat.terminal.samples import clear_downloads

    clear_downloads()


@app.command(name="help")
def explain(name: Annotated[str | None, typer.Argument(help="A function, scale, sound or command.")] = None) -> None:
    """Explain a word of the language."""
    from livebeat.language.vocabulary.words import WORDS
    from livebeat.terminal.help import show_help

    if name is not None and name not in WORDS and name in typer.main.get_group(app).commands:
        app([name, "--help"])
    raise typer.Exit(0 if show_help(name) else 1)


@app.command()
def calibrate() -> None:
    """Measure how late your sound and picture are."""
    from livebeat.ui.menus.calibration import open_calibration

    open_calibration()


@app.command()
def doctor() -> None:
    """Try this machine's audio, and say how to mend what is wrong."""
    from livebeat.terminal.doctor import examine

    raise typer.Exit(0 if examine() else 1)


def _check_output(path: Path, suffixes: tuple[str, ...], option: str = "--output") -> None:
    from livebeat.storage.files import check_writable

    if path.suffix.lower() not in suffixes:
        raise typer.BadParameter(f"the file's name must end in {alternatives(suffixes)}", param_hint=option)
    check_writable(path)


def _tell_written(path: Path) -> None:
    """To a person only: a script gets silence."""
    from livebeat.terminal.remarks import tell

    if sys.stderr.isatty():
        tell(f"wrote {path}")


def _tidy_up_if_terminated() -> None:
    """As after Ctrl+C, so that no draft is left behind."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def _flush_output() -> None:
    """A failure is raised here, once. At exit Python would print it as an ignored exception."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a title may hold what the terminal's encoding lacks
    try:
        try:
            app()
        finally:
            _flush_output()
    except BrokenPipeError:  # as with `| head`: the reader has all that it wants
        sys.exit(1)
    except (UserError, OSError) as error:
        from livebeat.terminal.remarks import describe

        sys.exit(describe(error))
