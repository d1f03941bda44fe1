"""What compiling keeps track of: the scopes, and how much work the code at hand stands for."""

from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from lark import Token

from livebeat.language.javascript.realm import Realm
from livebeat.language.parser import offset_of
from livebeat.language.source import Source
from livebeat.language.syntax import comment_spans
from livebeat.pattern.errors import LimitError, PatternError

# The variables of a scope at run time. Item 0 is the frame around it.
Frame = list[Any]
Code = Callable[[Frame], Any]
Node = Any  # a Lark tree, whose children are trees, tokens or None as its rule says
Rule = Callable[["Compiler", Node], Code]

UNSET: Any = object()  # in a variable whose declaration has not run yet
_NODES_PER_STEP = 2

RULES: dict[str, Rule] = {}  # by the grammar's names; filled by the modules that `program` imports


def rule(*names: str) -> Callable[[Rule], Rule]:
    def add(compile_node: Rule) -> Rule:
        RULES.update(dict.fromkeys(names, compile_node))
        return compile_node

    return add


class Scope:
    def __init__(self, is_function: bool = False) -> None:
        self.is_function = is_function
        self.slots: dict[str, int] = {}
        self.kinds: dict[str, str] = {}
        self.blank: list[Any] = []  # what a new frame holds, from item 1 on

    def declare(self, name: Token | str, kind: str) -> int:
        """`kind` is "const", "let", or "var" for what may be declared again."""
        text = str(name)
        if text not in self.slots:
            self.blank.append(None if kind == "var" else UNSET)
            self.slots[text], self.kinds[text] = len(self.blank), kind
        elif kind != "var" or self.kinds[text] != "var":
            offset = name.start_pos if isinstance(name, Token) else None
            raise PatternError(f"'{text}' is already declared: choose another name, or leave out '{kind}'", offset)
        return self.slots[text]


class Compiler:
    def __init__(self, realm: Realm, source: Source) -> None:
        self.realm = realm
        self.source = source
        self.has_optional_links = "?." in source.text
        self.has_collections = any(f"new {kind}" in source.text for kind in ("Set", "Map", "WeakMap"))
        self.scopes: list[Scope] = []
        self.nodes = 0
        self.mini_characters = 0
        self.function_depth = 0
        self.plain_strings = False  # whether double quotes mean plain text in the call at hand
        self._mini_switches = _mini_switches(source.text) if "mini-off" in source.text else []

    def is_plain_text(self, string: Token) -> bool:
        """Whether a string in double quotes or backticks is no mini-notation."""
        return self.plain_strings or bisect(self._mini_switches, string.start_pos or 0) % 2 == 1

    def compile(self, node: Node) -> Code:
        self.nodes += 1
        try:
            return RULES[str(node.data)](self, node)
        except RecursionError:
            raise LimitError("this code is nested too deeply", offset_of(node)) from None

    def steps_since(self, nodes: int) -> int:
        """The cost of one run of what was compiled since `self.nodes` had this value."""
        return 2 + (self.nodes - nodes) // _NODES_PER_STEP

    @contextmanager
    def within(self, scope: Scope) -> Iterator[None]:
        self.scopes.append(scope)
        self.function_depth += scope.is_function
        yield
        self.function_depth -= scope.is_function
        self.scopes.pop()

    def resolve(self, name: str) -> tuple[int, Scope] | None:
        """How many frames out a variable is, and its scope. None for a global."""
        for hops, scope in enumerate(reversed(self.scopes)):
            if name in scope.slots:
                return hops, scope
        return None

    def note_effect(self) -> None:
        """The code at hand changes something that may outlive the function that it is in."""
        if self.function_depth:
            self.realm.keeps_state = True


def _mini_switches(text: str) -> list[int]:
    """The offsets at which comments switch mini-notation off and on, by turns. They nest."""
    switches, depth = [], 0
    for start, end in comment_spans(text):
        comment, before = text[start:end].lstrip(), depth
        depth = max(depth + comment.startswith("mini-off") - comment.startswith("mini-on"), 0)
        if (before == 0) != (depth == 0):
            switches.append(start)
    return switches


def outer(frame: Frame, hops: int) -> Frame:
    for _ in range(hops):
        frame = frame[0]
    return frame


def constant(value: Any) -> Code:
    return lambda frame: value
