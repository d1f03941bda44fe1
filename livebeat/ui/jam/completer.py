"""Suggestions at the cursor, and help on the word there."""

import re
from functools import lru_cache

from livebeat.language.completion import Suggestion, complete, explain
from livebeat.ui.jam.editor import Editor

_CONTEXT_CHARACTERS = 300  # the language is asked about this much, so that a long song types as fast as a short one
_INVITING = re.compile(r'[\w.":]')
_DECLARATION = re.compile(r"(?:const|let|var|function) .*")
_STEPS = {"Up": -1, "Down": 1}
_KEYS = {*_STEPS, "Tab", "Enter", "Backspace", "Esc"}

_explain = lru_cache(maxsize=1)(explain)


def _context_start(editor: Editor) -> int:
    return editor.kinds.context_start(editor.text, max(editor.cursor - _CONTEXT_CHARACTERS, 0))


def word_help(editor: Editor) -> Suggestion | None:
    start = _context_start(editor)
    return _explain(editor.text[start : editor.cursor + 64], editor.cursor - start)


class Completer:
    def __init__(self) -> None:
        for text in ('s("', 's("bd").', "s"):  # the lists are made at their first use, which must not be a key's
            complete(text, len(text))
        self.suggestions: list[Suggestion] = []
        self.index = 0
        self.start = 0  # of what a suggestion replaces
        self._was_chosen = False  # until then, Enter is a new line
        self._for = "", 0
        self._is_due = False

    def typed(self, editor: Editor, characters: str) -> None:
        """The suggestions come with the next `follow`, so that the frame that shows the character is not late."""
        if _INVITING.fullmatch(characters):
            self._for, self._is_due = (editor.text, editor.cursor), True
        else:
            self.close()

    def open(self, editor: Editor, on_request: bool = False) -> None:
        self._is_due = False
        text, first = editor.text, _context_start(editor)
        own_names = "\n".join(_DECLARATION.findall(text))
        start, self.suggestions = complete(f"{text[first : editor.cursor]}\n{own_names}", editor.cursor - first)
        self.start, self.index, self._was_chosen, self._for = first + start, 0, on_request, (text, editor.cursor)
        typed = text[self.start : editor.cursor]
        is_finished = [each.name for each in self.suggestions] == [typed]
        if not on_request and (is_finished or (not typed and text[editor.cursor : editor.cursor + 1].isalnum())):
            self.close()

    def close(self) -> None:
        self.suggestions, self._is_due = [], False

    def follow(self, editor: Editor) -> None:
        """Closes if the text or the cursor has moved on."""
        if self._for != (editor.text, editor.cursor):
            self.close()
        elif self._is_due:
            self.open(editor)

    def handle(self, editor: Editor, chord: str) -> bool:
        """Returns whether the key was used."""
        if chord not in _KEYS:
            return False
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
