"""`livebeat jam --terminal`: starts the engine, and feeds it what is typed or piped."""

import io
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from livebeat.audio.output import State
from livebeat.errors import UserError
from livebeat.language.source import Source
from livebeat.stage.jam import Jam
from livebeat.stage.studio import Studio
from livebeat.storage.autosave import Autosave
from livebeat.storage.settings_file import SettingsFile
from livebeat.terminal.pipe import piped_entries
from livebeat.terminal.prompt import typed_entries
from livebeat.terminal.remarks import tell
from livebeat.terminal.repl import Repl

_UPDATE_SECONDS = 0.015


def jam_in_terminal(source: Source | None, record: Path | None) -> None:
    settings = SettingsFile(tell).settings
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        studio = stack.enter_context(closing(Studio(settings.device, settings.buffer_frames)))
        jam = stack.enter_context(closing(Jam(studio, settings)))
        autosave = Autosave(tell)
        stack.callback(_say_where, autosave)
        repl = Repl(jam, source or Source(""), autosave)
        _switch_on(studio, settings.volume, record)

        done = threading.Event()
        updater = threading.Thread(target=_keep_going, args=(studio, repl, done), daemon=True)
        updater.start()
        stack.callback(updater.join)
        stack.callback(done.set)

        repl.start()
        for entry in _entries(repl, jam):
            repl.enter(entry)
            if repl.wants_to_quit:
                break


def _switch_on(studio: Studio, volume: float, record: Path | None) -> None:
    studio.output.set_volume(volume)
    if record:
        studio.output.record(record)
    while studio.output.state is State.BOOTING:
        time.sleep(_UPDATE_SECONDS)
        studio.output.poll()
    if studio.output.recording_problem:
        raise UserError(studio.output.recording_problem)


def _entries(repl: Repl, jam: Jam) -> Iterator[str]:
    if sys.stdin.isatty():
        print('livebeat jam. Try s("bd sd"), then .fast(2)')
        return typed_entries(lambda: repl.text, lambda: _status(jam))
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    return piped_entries(sys.stdin)


def _status(jam: Jam) -> str:
    if not jam.running:
        return "stopped"
    cycle = int(jam.timeline.tempo.cycle_at(jam.sample))
    return f"cycle {cycle}   {jam.bpm:.0f} bpm   {' '.join(jam.tracks)}"


def _keep_going(studio: Studio, repl: Repl, done: threading.Event) -> None:
    told: tuple[str | None, ...] = ()
    while not done.wait(_UPDATE_SECONDS):
        now = time.perf_counter()
        studio.update(now)
        problems = studio.output.problem, studio.output.recording_problem
        for problem in problems:
            if problem and problem not in told:
                tell(problem)
        told = problems
        repl.update(now)


def _say_where(autosave: Autosave) -> None:
    if path := autosave.close():
        tell(f"This jam is kept in {path}")
