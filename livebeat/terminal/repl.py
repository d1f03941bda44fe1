"""What each entry and command of the terminal jam does. It knows nothing of how lines are read."""

import os
import re
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import NamedTuple

from livebeat.errors import UserError
from livebeat.language.entries import Entries, has_code, is_extension
from livebeat.language.errors import SongError, SongWarning, did_you_mean, printable
from livebeat.language.source import Source, source_from_text
from livebeat.language.vocabulary.words import WORDS
from livebeat.stage.jam import Jam, Outcome
from livebeat.storage.autosave import Autosave
from livebeat.storage.jam_file import JamFile
from livebeat.storage.songs import find_song
from livebeat.terminal.help import show_help
from livebeat.terminal.remarks import show, tell
from livebeat.wording import alternatives

_UNDO_STEPS = 500
_COMMAND = re.compile(r"\s*[:/]([A-Za-z]+)\s*(.*?)\s*", re.DOTALL)
_COMMAND_WITHOUT_COLON = re.compile(r"\s*(help|exit|quit)\b")
_RULES = """\
  drums: s("bd*4")    a label adds or replaces its track; $: always adds one
  s("hh*8")           with no label, it replaces the last pattern that had none
  .gain(0.5)          a dot extends the last entry
  hush()              mutes every track"""


def is_command(line: str, known: bool = False) -> bool:
    """A short name is `known` only alone on its line, as `:s("bd")` may be the end of a `?:`."""
    if not (command := _COMMAND.fullmatch(line)):
        return False
    return not known or command[1].lower() in COMMANDS or (not command[2] and len(_meant_by(command[1])) == 1)


def _meant_by(name: str) -> list[str]:
    return [command for command in COMMANDS if command.startswith(name.lower())]


def _unquoted(argument: str) -> str:
    """Out of habit, or when a file is dropped on the terminal, a name comes in quotes."""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", argument)


class _Step(NamedTuple):
    entries: Entries
    file: JamFile


class Repl:
    """`enter` waits for its edit to land. `update` is called meanwhile from another thread."""

    def __init__(self, jam: Jam, source: Source, autosave: Autosave) -> None:
        self.wants_to_quit = False
        self._jam = jam
        self._autosave = autosave
        self._steps = deque([_Step(Entries(source.text), JamFile(source, tell))], maxlen=_UNDO_STEPS)
        self._changing = threading.Lock()
        self._warned: set[str] = set()
        self._refused = ""  # the last entry, if it came to nothing

    @property
    def text(self) -> str:
        return self._steps[-1].entries.text

    def start(self) -> None:
        if self._autosave.left_over:
            tell("The last jam did not end in good order. :restore brings it back.")
        if self.text.strip():
            self._play(self._steps[-1]).result()

    def enter(self, text: str) -> None:
        try:
            with self._changing:
                if command := _COMMAND.fullmatch(text):
                    self._refused = ""
                    self._obey(*command.groups())
                elif text.strip():
                    self._enter_code(text)
        except UserError as error:
            show(error)
        if self._refused == text and _COMMAND_WITHOUT_COLON.match(text):
            tell("Commands start with a colon, as in :help and :quit.")

    def update(self, wall_time: float) -> None:
        self._jam.update(wall_time)
        while self._jam.faults:
            show(self._jam.faults.popleft())
        if self._changing.acquire(blocking=False):
            try:
                file = self._steps[-1].file
                if (outside := file.poll(self.text, wall_time)) is not None:
                    self._steps.append(_Step(Entries(outside), file))
                    self._play(self._steps[-1])
            finally:
                self._changing.release()

    def _enter_code(self, text: str) -> None:
        """A line that goes on from a refused entry belongs to that, and never to the track before it."""
        if self._refused and (is_extension(text) or text.lstrip().startswith(("(", "{"))):
            text = f"{self._refused.rstrip()}\n{text}"
        if has_code(text):
            self._refused = "" if is_extension(text) else text
        entries, file = self._steps[-1]
        entry = source_from_text(text, "entry")
        try:
            entered = entries.enter(entry)
        except SongError as error:
            if error.source is entry or error.source.text != entries.text:
                raise
            message = f"{error.message} (an entry can be added once this is mended)"
            raise SongError(message, file.source(entries.text), error.offset) from None
        if self._change(_Step(entered, file)) and has_code(text):
            self._refused = ""

    def _change(self, step: _Step) -> bool:
        """An entry that cannot be evaluated leaves the song as it was."""
        if self._play(step).result().from_sample is None:
            self._autosave.keep(self.text)
            return False
        self._steps.append(step)
        return True

    def _set_aside(self) -> None:
        """Another song takes this one's place, but not its autosave."""
        if not self._steps[-1].file.is_saved(self.text) and (path := self._autosave.set_aside()):
            tell(f"The jam so far is kept in {path}")

    def _play(self, step: _Step) -> Future[Outcome]:
        """The answer comes once the outcome has been reported."""
        self._autosave.keep(step.entries.text)
        reported: Future[Outcome] = Future()

        def report(edit: Future[Outcome]) -> None:
            outcome = Outcome(Source(""), []) if edit.cancelled() else edit.result()
            try:
                self._report(outcome)
            finally:
                reported.set_result(outcome)

        self._jam.evaluate(step.file.source(step.entries.text)).add_done_callback(report)
        return reported

    def _report(self, outcome: Outcome) -> None:
        for error in outcome.errors:
            show(error)
        if outcome.from_sample is not None:
            with suppress(OSError):  # the music goes on, though nobody reads what we print
                self._list_tracks()
            if self._jam.tracks:  # silence is no mistake here
                self._jam.warnings(outcome.source).add_done_callback(self._warn)

    def _warn(self, found: Future[list[SongWarning]]) -> None:
        if not found.cancelled() and not found.exception():
            for warning in found.result():
                if warning.message not in self._warned:
                    show(warning)
            self._warned = {warning.message for warning in found.result()}

    def _obey(self, name: str, argument: str) -> None:
        """A command may be cut short, as long as it is no other's beginning."""
        meant = _meant_by(name)
        if not meant:
            raise UserError(f"there is no command :{name}{did_you_mean(name, COMMANDS) or '; :help lists them'}")
        if len(meant) > 1:
            raise UserError(f":{name} could be {alternatives([f':{command}' for command in meant])}")
        COMMANDS[meant[0]].run(self, _unquoted(argument))

    def _list_tracks(self, _: str = "") -> None:
        print(printable(f"playing: {' '.join(self._jam.tracks) or 'nothing'}"), flush=True)

    def _print_song(self, _: str) -> None:
        print("\n".join(map(printable, self.text.splitlines())), flush=True)

    def _undo(self, _: str) -> None:
        if len(self._steps) == 1:
            raise UserError("there is nothing to undo")
        self._steps.pop()
        self._play(self._steps[-1]).result()

    def _load(self, name: str) -> None:
        if not name:
            raise UserError(":load takes a file, a song's name or a share link")
        source = find_song(os.path.expanduser(name))  # noqa: PTH111 (a Path would spoil a link)
        self._set_aside()
        self._change(_Step(Entries(source.text), JamFile(source, tell)))

    def _restore(self, _: str) -> None:
        if not self._autosave.left_over:
            raise UserError("no jam was left unfinished")
        self._set_aside()
        self._steps.append(_Step(Entries(self._autosave.left_over.text), JamFile(Source(""), tell)))
        self._play(self._steps[-1]).result()

    def _save(self, title: str) -> None:
        if title:
            if followed := self._steps[-1].file.path:
                tell(f"The jam goes on as a new song, so saves of {followed.name} are no longer played.")
            untitled = re.sub(r"^//\s*@title\b.*\n", "", self.text, count=1, flags=re.MULTILINE)
            text = f"// @title {printable(title.removesuffix('.strudel'))}\n{untitled}"
            self._steps.append(_Step(Entries(text, self._steps[-1].entries.last), JamFile(Source(""), tell)))
        self._steps[-1].file.save(self.text)

    def _stop(self, _: str) -> None:
        self._jam.stop()

    def _sync(self, _: str) -> None:
        self._jam.on_next_cycle = not self._jam.on_next_cycle
        print(f"edits are heard {'on the next cycle' if self._jam.on_next_cycle else 'at once'}", flush=True)

    def _help(self, name: str) -> None:
        lines = {key: f"  {f':{key} {each.argument}':20}{each.description}" for key, each in COMMANDS.items()}
        if not name:
            print(_RULES, *lines.values(), sep="\n", flush=True)
        elif name not in WORDS and (line := lines.get(name.removeprefix(":"))):
            print(line, flush=True)
        else:
            show_help(name)

    def _quit(self, _: str) -> None:
        self.wants_to_quit = True


class Command(NamedTuple):
    run: Callable[[Repl, str], None]
    description: str
    argument: str = ""


COMMANDS = {
    "tracks": Command(Repl._list_tracks, "list the tracks that play"),
    "show": Command(Repl._print_song, "print the song so far"),
    "undo": Command(Repl._undo, "take back the last change"),
    "load": Command(Repl._load, "jam on a file, a song's name or a share link", "SONG"),
    "save": Command(Repl._save, "put it in the song list; with a title, as a new song", "[TITLE]"),
    "restore": Command(Repl._restore, "bring back a jam that crashed or was killed"),
    "stop": Command(Repl._stop, "stop; the next entry starts from the top"),
    "sync": Command(Repl._sync, "switch between edits at once and on the next cycle"),
    "help": Command(Repl._help, "this list, or what a word, scale or sound is", "[NAME]"),
    "quit": Command(Repl._quit, "leave (also Ctrl+D)"),
}
