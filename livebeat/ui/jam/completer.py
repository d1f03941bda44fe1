"""Suggestions at the cursor, and help on the word there."""

import re
from functools import lru_cache

from livebeat.language.completion import Suggestion, complete, explain
from livebeat.ui.jam.editor import Editor

_CONTEXT_CHARACTERS = 300  # the language is asked about this much, so that a long song types as fast as a short one
_INVITING = re.compile(r'[\w.":]')
_STEPS = {"Up": -1, "Down": 1}

_explain = lru_cache(maxsize=1)(explain)


def _context_start(editor: Editor) -> int:
    return editor.kinds.context_start(editor.text, max(editor.cursor - _CONTEXT_CHARACTERS, 0))


def word_help(editor: Editor) -> Suggestion | None:
    start = _context_start(editor)
    return _explain(editor.text[start : editor.cursor + 64], editor.cursor - start)


class Completer:
    def __init__(self) -> None:
        self.suggestions: list[Suggestion] = []
        self.index = 0
        self.start = 0  # of what a suggestion replaces
        self._was_chosen = False  # until then, Enter is a new line
        self._for = "", 0

    def typed(self, editor: Editor, characters: str) -> None:
        if _INVITING.fullmatch(characters):
            self.open(editor)

    def open(self, editor: Editor, on_request: bool = False) -> None:
        text, first = editor.text, _context_start(editor)
        # What lies above goes to the end, where the song's own names are still found.
        start, self.suggestions = complete(f"{text[first:]}\n{text[:first]}", editor.cursor - first)
        self.start, self.index, self._was_chosen, self._for = first + start, 0, on_request, (text, editor.cursor)
        typed = text[self.start : editor.cursor]
        is_finished = [each.name for each in self.suggestions] == [typed]
        if not on_request and (is_finished or (not typed and text[editor.cursor : editor.cursor + 1].isalnum())):
            self.close()

    def close(self) -> None:
        self.suggestions = []

    def follow(self, editor: Editor) -> None:
        """Closes if the text or the cursor has moved on."""
        if self._for != (editor.text, editor.cursor):
            self.close()

    def handle(self, editor: Editor, chord: str) -> bool:
        """Returns whether the key was used."""
        self.follow(editor)
        if not self.suggestions:
            return False
        if chord in _STEPS:
            self.index, self._was_chosen = (self.index + _STEPS[chord]) % len(self.suggestions), True
        elif chord == "Tab" or (chord == "Enter" and self._was_chosen):
            self.accept(editor, self.index)
        elif chord == "Backspace" and editor.cursor > self.start:
            editor.delete(-1)
            self.open(editor)
        elif chord == "Esc":
            self.close()
        else:
            return False
        return True

    def accept(self, editor: Editor, index: int) -> None:
        self.follow(editor)
        if self.suggestions:
            editor.splice([(self.start, editor.cursor, self.suggestions[index].name)], collapse=True)
            self.close()
