"""The `livebeat` command. Each subcommand imports what it needs when it runs, so that all of them start quickly."""

import gc
import io
import math
import os
import random
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from livebeat.chart.notes import MOST_LANES, Difficulty
from livebeat.errors import UserError
from livebeat.wording import alternatives

MODE_NAMES = ("lanes", "deck", "stars", "crowd")
_AUDIO_SUFFIXES = (".wav", ".flac", ".ogg", ".mp3")
_SONG_HELP = "SONG is a file, the name of a song from `livebeat songs`, or a strudel.cc share link."
_JAM_HELP = f"{_SONG_HELP} Each save of a file is played. A NAME.strudel that is not there starts empty."
_CYCLES_HELP = "How many of the song's cycles to use."
_FILE = click.Path(path_type=Path, readable=False)


@contextmanager
def _importing() -> Iterator[None]:
    """Imports make no garbage, and searching them for some is a tenth of a start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _positive(_context: click.Context, _option: click.Parameter, cycles: float | None) -> float | None:
    if cycles is not None and not 0 < cycles < math.inf:
        raise click.BadParameter("it must be a number above 0")
    return cycles


_song = click.argument("song")
_cycles = click.option("--cycles", type=float, metavar="N", callback=_positive, help=_CYCLES_HELP)
_difficulty = click.option(
    "--difficulty", type=click.Choice(Difficulty, False), default="normal", help="How hard the chart is."
)
_lanes = click.option("--lanes", type=click.IntRange(1, MOST_LANES), default=4, metavar="N", help="How many lanes.")
_tracks = click.option("--track", "tracks", multiple=True, metavar="NAME", help="Chart this track; may repeat.")
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_download = click.option("--download", is_flag=True, help="Fetch samples from the hosts that the song names.")
_hosts = click.option(
    "--download-from", "hosts", multiple=True, metavar="HOST", help="Fetch samples from this host; may repeat."
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order in which they are written."""
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A file or a link alone is played, as when it is opened with livebeat."""
        return super().resolve_command(ctx, ["play", *args] if "." in args[0] else args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # click would print "Aborted!", and exit as for a fault
            sys.exit(128 + signal.SIGINT)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 100},
)
@click.version_option(None, "--version", package_name="livebeat", message="livebeat %(version)s")
@click.pass_context
def app(context: click.Context) -> None:
    """A live-coded rhythm game: any Strudel song is a level. With no command, the game opens."""
    if context.invoked_subcommand is None:
        with _importing():
            from livebeat.ui.launch import open_game

        open_game()


@app.command(epilog=_SONG_HELP)
@_song
@click.option("--mode", type=click.Choice(MODE_NAMES, False), default="lanes", help="The way to play it.")
@_difficulty
@click.option("--speed", type=float, default=100, metavar="PERCENT", help="Slower or faster, at the same pitch.")
@_tracks
@_cycles
@click.option("--autoplay", is_flag=True, help="Watch the game press the keys.")
@click.option("--report", type=_FILE, metavar="FILE", help="Write the result as JSON, and exit.")
@_download
@_hosts
def play(
    song: str,
    mode: str,
    difficulty: Difficulty,
    speed: float,
    tracks: tuple[str, ...],
    cycles: float | None,
    autoplay: bool,
    report: Path | None,
    download: bool,
    hosts: tuple[str, ...],
) -> None:
    """Play a song as a level."""
    with _importing():
        from livebeat.language.song import evaluate
        from livebeat.stage.modes import MODES, Option
        from livebeat.storage.songs import find_song
        from livebeat.terminal.downloads import Consent, download_for, mention
        from livebeat.terminal.songs import check_tracks
        from livebeat.ui.launch import play_song
        from livebeat.ui.practice import SPEEDS

    if not SPEEDS[0] <= speed / 100 <= SPEEDS[1]:
        raise click.BadParameter("it must be from {:.0%} to {:.0%}".format(*SPEEDS), param_hint="--speed")
    for flag, given, offered in (
        ("--speed", speed != 100, Option.PRACTICE),
        ("--track", tracks, Option.PART),
    ):
        if given and not MODES[mode].options & offered:
            raise click.BadParameter(f"the mode {mode} has no such choice", param_hint=flag)
    source = find_song(song)
    if report and source.path and report.exists() and report.samefile(source.path):
        raise click.BadParameter("it would be written over the song", param_hint="--report")
    if tracks:
        check_tracks(evaluate(source), tracks)
    if download or hosts:
        download_for(evaluate(source), cycles, Consent(download, hosts))
    on_wants = (lambda _: None) if download or hosts else mention if report else None
    play_song(source, mode, difficulty, cycles, autoplay, report, on_wants, speed / 100, tracks)


@app.command(epilog=_JAM_HELP)
@click.argument("song", required=False)
@click.option("--terminal", is_flag=True, help="At a prompt or from a pipe, with no window.")
@click.option("--record", type=_FILE, metavar="FILE", help="Write what is heard to an audio file.")
def jam(song: str | None, terminal: bool, record: Path | None) -> None:
    """Rewrite a song while it plays."""
    from livebeat.terminal.songs import find_or_begin

    if record:
        _check_output(record, _AUDIO_SUFFIXES, "--record")
        if record.exists() and record.stat().st_size:  # a render can be made again, but a performance cannot
            raise UserError(f"{record} is already there. Record to another name, or delete it first.")
    source = find_or_begin(song) if song else None
    if terminal:
        with _importing():
            from livebeat.terminal.jam import jam_in_terminal

        jam_in_terminal(source, record)
    else:
        with _importing():
            from livebeat.ui.jam.launch import jam_in_window

        jam_in_window(source, record)


@app.command()
@_json
def songs(as_json: bool) -> None:
    """List the built-in songs and your own."""
    from livebeat.terminal.listings import print_songs

    print_songs(as_json)


@app.command(epilog="The song is written to NAME.strudel.")
@click.argument("name")
@click.option("--style", metavar="STYLE", help="Such as house or chiptune; by default the seed picks.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same song.")
def new(name: str, style: str | None, seed: int | None) -> None:
    """Compose a whole song to play or to edit."""
    from livebeat.compose.song import STYLES, compose
    from livebeat.storage.files import fill_claimed

    if style is not None and (style := style.lower()) not in STYLES:
        raise click.BadParameter(f"it must be {alternatives(list(STYLES))}", param_hint="--style")
    text = compose(style, random.randrange(1_000_000) if seed is None else seed)
    path = Path(f"{name.removesuffix('.strudel')}.strudel")
    if not path.suffix:
        raise click.BadParameter("the song needs a name", param_hint="NAME")
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise UserError(f"{path} is already there. Choose another name, or delete it first.") from None
    fill_claimed(path, text)
    print(f'Wrote {path}. Try: livebeat play "{path}"')  # the quotes that every shell takes


@app.command(epilog=_SONG_HELP)
@click.argument("songs", nargs=-1, required=True, metavar="SONG...")
def check(songs: tuple[str, ...]) -> None:
    """Find the mistakes in songs, and what would silently go wrong."""
    from livebeat.terminal.songs import check_songs

    sys.exit(0 if check_songs(songs) else 1)


@app.command(epilog=_SONG_HELP)
@_song
@click.option("--cycles", type=float, default=4, metavar="N", callback=_positive, help=_CYCLES_HELP)
@_json
def events(song: str, cycles: float, as_json: bool) -> None:
    """List a song's events."""
    from livebeat.terminal.listings import print_events
    from livebeat.terminal.songs import open_song

    print_events(open_song(song), cycles, as_json)


@app.command(epilog=_SONG_HELP)
@_song
@_difficulty
@_lanes
@_tracks
@_cycles
@_json
@click.option("--output", "-o", type=_FILE, metavar="FILE.png", help="Draw it.")
def chart(
    song: str,
    difficulty: Difficulty,
    lanes: int,
    tracks: tuple[str, ...],
    cycles: float | None,
    as_json: bool,
    output: Path | None,
) -> None:
    """List the notes that a player would get, or draw them."""
    from livebeat.terminal.charts import chart_song, print_json, print_rows
    from livebeat.terminal.songs import open_song

    if output:
        _check_output(output, (".png",))
    schedule, charts = chart_song(open_song(song), cycles, lanes, tracks)
    if output:
        from livebeat.ui.chart_picture import draw_chart

        draw_chart(schedule, charts, output)
        _tell_written(output)
    if as_json:
        print_json(charts[difficulty])
    elif not output:
        print_rows(schedule, charts[difficulty])


@app.command(epilog=_SONG_HELP)
@_song
@click.option("--output", "-o", type=_FILE, required=True, metavar="FILE", help="A .wav, .flac, .ogg or .mp3 file.")
@_cycles
@_download
@_hosts
def render(song: str, output: Path, cycles: float | None, download: bool, hosts: tuple[str, ...]) -> None:
    """Write a song's audio."""
    with _importing():
        from livebeat.terminal.downloads import Consent
        from livebeat.terminal.rendering import render_song
        from livebeat.terminal.songs import open_song

    _check_output(output, _AUDIO_SUFFIXES)
    _tidy_up_if_terminated()
    render_song(open_song(song), cycles, output, Consent(download, hosts))
    _tell_written(output)


@app.command(epilog=_SONG_HELP)
@_song
@click.option("--output", "-o", type=_FILE, required=True, metavar="FILE", help="An .osz, .ssc or .mid file.")
@_lanes
@_tracks
@_cycles
@_download
@_hosts
def export(
    song: str,
    output: Path,
    lanes: int,
    tracks: tuple[str, ...],
    cycles: float | None,
    download: bool,
    hosts: tuple[str, ...],
) -> None:
    """Write a song for osu!mania, StepMania or a DAW."""
    from livebeat.terminal.charts import export_song
    from livebeat.terminal.downloads import Consent
    from livebeat.terminal.songs import open_song

    _check_output(output, (".osz", ".ssc", ".mid"))
    _tidy_up_if_terminated()
    export_song(open_song(song), cycles, lanes, tracks, output, Consent(download, hosts))
    _tell_written(output)


@app.group(invoke_without_command=True)
@click.pass_context
def samples(context: click.Context) -> None:
    """List the sounds, and install packs of recorded ones."""
    from livebeat.terminal.samples import print_sounds

    if context.invoked_subcommand is None:
        print_sounds()


@samples.command(epilog="PACK is one that `livebeat samples` offers.")
@click.argument("packs", nargs=-1, required=True, metavar="PACK...")
@click.option("--download", is_flag=True, help="Agree without being asked.")
def install(packs: tuple[str, ...], download: bool) -> None:
    """Download packs, which replace the synthesized sounds."""
    from livebeat.terminal.samples import install_packs

    install_packs(packs, download)


@samples.command(epilog="PACK is one that `livebeat samples` offers.")
@click.argument("packs", nargs=-1, required=True, metavar="PACK...")
def remove(packs: tuple[str, ...]) -> None:
    """Delete packs, and go back to the synthesized sounds."""
    from livebeat.terminal.samples import remove_packs

    remove_packs(packs)


@samples.command()
def clear() -> None:
    """Delete what songs have downloaded."""
    from livebeat.terminal.samples import clear_downloads

    clear_downloads()


@app.command("help", epilog="NAME is a function, scale, sound or command.")
@click.argument("name", required=False)
def explain(name: str | None) -> None:
    """Explain a word of the language."""
    from livebeat.language.vocabulary.words import WORDS
    from livebeat.terminal.help import show_help

    if name is not None and name not in WORDS and name in app.commands:
        app([name, "--help"])
    sys.exit(0 if show_help(name) else 1)


@app.command()
def calibrate() -> None:
    """Measure how late your sound and picture are."""
    from livebeat.ui.menus.calibration import open_calibration

    open_calibration()


@app.command()
def doctor() -> None:
    """Try this machine's audio, and say how to mend what is wrong."""
    from livebeat.terminal.doctor import examine

    sys.exit(0 if examine() else 1)


def _check_output(path: Path, suffixes: tuple[str, ...], option: str = "--output") -> None:
    from livebeat.storage.files import check_writable

    if path.suffix.lower() not in suffixes:
        raise click.BadParameter(f"the file's name must end in {alternatives(suffixes)}", param_hint=option)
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
