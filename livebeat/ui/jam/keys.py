"""Key presses by name, the same on any layout and system, and what the editing keys do."""

from collections.abc import Callable

import pygame

from livebeat.ui.input import Event
from livebeat.ui.jam.editor import Editor

_NAMES = {
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_PERIOD: ".",
    pygame.K_SLASH: "/",
    pygame.K_KP_DIVIDE: "/",
    pygame.K_COLON: "/",  # a French keyboard has the slash on this key
    **{getattr(pygame, f"K_{name.upper()}"): name for name in ("Tab", "Space", "Backspace", "Delete", "Insert")},
    **{getattr(pygame, f"K_{name.upper()}"): name for name in ("Left", "Right", "Up", "Down", "Home", "End")},
    **{getattr(pygame, f"K_F{number}"): f"F{number}" for number in range(1, 10)},
    **{pygame.K_a + index: chr(ord("A") + index) for index in range(26)},
}
# A key with none of those names has that of its place on a US keyboard: so with Cyrillic, and the French digits.
_PLACES = {
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_SLASH: "/",
    **{pygame.KSCAN_1 + index: str(index + 1) for index in range(9)},
    **{pygame.KSCAN_A + index: chr(ord("A") + index) for index in range(26)},
}
# What these mean on macOS. Elsewhere they mean nothing else.
_WITH_CMD = {"Left": "Home", "Right": "End", "Up": "Ctrl+Home", "Down": "Ctrl+End"}
_WITH_OPTION = {name: f"Ctrl+{name}" for name in ("Left", "Right", "Backspace", "Delete")}


def chord_of(event: Event) -> str:
    """Such as "Ctrl+Shift+Z". Cmd counts as Ctrl."""
    name = _NAMES.get(event.key) or _PLACES.get(event.scancode, "")
    if (event.key, event.scancode) == (pygame.K_SEMICOLON, pygame.KSCAN_COMMA):  # the French key for a full stop
        name = "."
    shift = "Shift+" if event.mod & pygame.KMOD_SHIFT and name not in "./" else ""
    if event.mod & pygame.KMOD_GUI and name in _WITH_CMD:
        name = _WITH_CMD[name]
    elif event.mod & pygame.KMOD_ALT and name in _WITH_OPTION:
        name = _WITH_OPTION[name]
    elif event.command:
        name = f"Ctrl+{name}"
    control, plus, key = name.rpartition("+")
    return f"{control}{plus}{shift}{key}"


# With Shift, a move extends the selection.
_MOVES: dict[str, Callable[[Editor, bool], None]] = {
    "Left": lambda editor, extend: editor.step(-1, extend),
    "Right": lambda editor, extend: editor.step(1, extend),
    "Ctrl+Left": lambda editor, extend: editor.step_word(-1, extend),
    "Ctrl+Right": lambda editor, extend: editor.step_word(1, extend),
    "Up": lambda editor, extend: editor.step_rows(-1, extend),
    "Down": lambda editor, extend: editor.step_rows(1, extend),
    "PageUp": lambda editor, extend: editor.step_rows(-editor.page_rows, extend),
    "PageDown": lambda editor, extend: editor.step_rows(editor.page_rows, extend),
    "Home": lambda editor, extend: editor.step_line(-1, extend),
    "End": lambda editor, extend: editor.step_line(1, extend),
    "Ctrl+Home": lambda editor, extend: editor.move_to(0, extend),
    "Ctrl+End": lambda editor, extend: editor.move_to(len(editor.text), extend),
}
_EDITS: dict[str, Callable[[Editor], None]] = {
    "Enter": Editor.new_line,
    "Tab": Editor.indent,
    "Shift+Tab": Editor.dedent,
    "Backspace": lambda editor: editor.delete(-1),
    "Delete": lambda editor: editor.delete(1),
    "Ctrl+Backspace": lambda editor: editor.delete(-1, word=True),
    "Ctrl+Delete": lambda editor: editor.delete(1, word=True),
    "Ctrl+A": lambda editor: editor.select(0, len(editor.text)),
    "Ctrl+D": Editor.duplicate_lines,
    "Ctrl+Z": Editor.undo,
    "Ctrl+Shift+Z": Editor.redo,
    "Ctrl+Y": Editor.redo,
    "Ctrl+/": Editor.toggle_comment,
}


def edit_by_key(editor: Editor, chord: str) -> bool:
    """Returns whether it is one of the editing keys."""
    unshifted = chord.replace("Shift+", "")
    if move := _MOVES.get(unshifted):
        move(editor, chord != unshifted)
    elif edit := _EDITS.get(chord) or _EDITS.get(unshifted):
        edit(editor)
    else:
        return False
    return True
