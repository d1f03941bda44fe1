"""Reading entries: at a prompt with colours, completion and help."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.styles import Style

from livebeat import folders
from livebeat.language.completion import complete, explain
from livebeat.language.entries import is_unfinished
from livebeat.language.syntax import classify
from livebeat.terminal.repl import COMMANDS, is_command


def typed_entries(song_text: Callable[[], str], status: Callable[[], str]) -> Iterator[str]:
    """Until Ctrl+D, or Ctrl+C on an empty line."""
    session: PromptSession[str] = PromptSession(
        [("class:label", "> ")],
        prompt_continuation=[("class:comment", ". ")],
        multiline=True,
        lexer=_Colours(),
        completer=_Words(song_text),
        history=_History(folders.data() / "repl-history"),
        key_bindings=_keys(),
        style=_style(),
        bottom_toolbar=lambda: _toolbar(session.default_buffer.document, status()),
        refresh_interval=0.5,
    )
    with patch_stdout(raw=True), suppress(EOFError):
        while True:
            yield session.prompt()


class _History(FileHistory):
    def store_string(self, string: str) -> None:
        with suppress(OSError):  # a disk that is full or read-only is reported by the autosave
            folders.data().mkdir(parents=True, exist_ok=True)
            super().store_string(string)


class _Colours(Lexer):
    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        kinds = classify(document.text)

        def line(number: int) -> StyleAndTextTuples:
            start = document.translate_row_col_to_index(number, 0)
            return [(f"class:{kinds[at]}", character) for at, character in enumerate(document.lines[number], start)]

        return line


class _Words(Completer):
    def __init__(self, song_text: Callable[[], str]) -> None:
        self._song_text = song_text

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        if typed := re.fullmatch(r":(\w*)", document.text):
            for name, command in COMMANDS.items():
                if name.startswith(typed[1]):
                    yield Completion(name, -len(typed[1]), display_meta=command.description)
            return
        start, suggestions = complete(f"{document.text}\n{self._song_text()}", document.cursor_position)
        for each in suggestions:
            yield Completion(each.name, start - document.cursor_position, each.signature, each.description)


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter")
    def enter(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        # An empty last line sends what is there, so that a mistake in the brackets gets its message.
        if is_command(buffer.text) or not is_unfinished(buffer.text) or not buffer.document.lines[-1].strip():
            buffer.validate_and_handle()
        else:
            buffer.newline()

    @keys.add("escape", "enter")
    def new_line(event: KeyPressEvent) -> None:
        event.current_buffer.newline()

    @keys.add("c-c")
    def interrupt(event: KeyPressEvent) -> None:
        if event.current_buffer.text:
            event.current_buffer.reset(append_to_history=True)
        else:
            event.app.exit(exception=EOFError)

    return keys


def _toolbar(document: Document, status: str) -> StyleAndTextTuples:
    word = explain(document.text, document.cursor_position)
    if word is None:
        return [("", f" {status}\n"), ("class:comment", " Tab completes, Alt+Enter adds a line, :help lists commands")]
    example = " ".join(word.example.split())
    return [("class:function", f" {word.signature}"), ("", f"  {word.description}\n"), ("class:string", f" {example}")]


def _style() -> Style:
    theme = tomllib.loads((folders.ASSETS / "theme.toml").read_text(encoding="utf-8"))
    colors = theme["colors"]
    panel = f"noreverse bg:{colors['raised']} {colors['text']}"
    chosen = f"noreverse bg:{colors['accent']} {colors['ink']}"
    menus = {"bottom-toolbar": panel, "completion-menu": panel, "completion-menu.completion.current": chosen}
    menus |= {"completion-menu.meta.completion": f"bg:{colors['panel']} {colors['muted']}"}
    return Style.from_dict(theme["syntax"] | menus)
