"""A song that grows from entries typed one at a time. The result is always an ordinary song file."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, Self

from lark import Token

from livebeat.language.errors import SongError
from livebeat.language.labels import is_muted
from livebeat.language.parser import offset_of, parse_song
from livebeat.language.source import Source
from livebeat.language.syntax import classify

UNLABELLED = "live"  # the label that an unlabelled pattern gets, as any label would silence it otherwise
_TEMPO = "setcps setCps setcpm setCpm"
# Calls that are no patterns. A later one replaces an earlier one of its group; those of no group add up.
_GROUPS = dict.fromkeys(_TEMPO.split(), "tempo()") | {name: f"{name}()" for name in ("all", "each")}
_OTHER_CALLS = re.compile(r"(await\s+)?(samples|register\w*|set[A-Z]\w*|addVoicings|createParams?|init\w+|console)\b")
_HUSH = re.compile(r"hush(\s*\(\s*\))?")
_NAMING = re.compile(r"""\s*\.(?:(d\d)|p\(\s*["'`]([A-Za-z_$][\w$]*)["'`]\s*\))\Z""")  # other ways to label a track
_UNKEPT_OPENING = re.compile(r"(?:\b(?:if|switch)\s*\(\s*|\btry\s*)\Z")  # the tree has no token for these


class _Statement(NamedTuple):
    code: str
    label: str = ""  # of a track
    defines: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    is_pattern: bool = False  # with no label
    before: str = ""  # comments and blank lines above it
    after: str = ""  # a comment on its last line


@dataclass(frozen=True)
class Entries:
    text: str = ""
    last: int | None = None  # the index of the statement that was entered last

    def enter(self, entry: Source) -> Self:
        """Raises SongError, with a position in the entry, if it does not parse."""
        statements, tail = _split(Source(self.text))
        if is_extension(entry.text):
            return self._extended(statements, tail, entry)
        _label_the_last_pattern(statements)
        new, comments = _split(entry)
        if tail and not tail.endswith("\n"):
            tail += "\n"
        last = self.last
        for statement in new:
            if _HUSH.fullmatch(statement.code):
                statements, last = [_muted(each) for each in statements], None
            else:
                count = len(statements)
                last = _place(statements, _labelled(statement) if statement.is_pattern else statement)
                if last == count:  # it is new and at the end, below the comments that were there
                    statements[last], tail = statements[last]._replace(before=tail + statements[last].before), ""
        if comments.strip():
            tail += f"{comments.strip()}\n"
        return type(self)(_join(statements, tail), last)

    def _extended(self, statements: list[_Statement], tail: str, entry: Source) -> Self:
        if not statements:
            raise SongError("a line that starts with '.' extends the last entry, and there is none yet", entry)
        index = len(statements) - 1 if self.last is None else self.last
        old = statements[index]
        statements[index] = old._replace(code=f"{old.code}{old.after}\n  {entry.text.strip()}", after="")
        return replace(self, text=_join(statements, tail))


def is_unfinished(text: str) -> bool:
    """Whether more lines are needed: a bracket, a comment or a string is open, or the last sign wants a value."""
    if ends_inside_text(text):
        return True
    signs = [sign for sign, kind in zip(text, classify(text), strict=True) if kind == "punctuation"]
    is_open = sum(map(signs.count, "([{")) > sum(map(signs.count, ")]}"))
    return signs.count('"') % 2 == 0 and (is_open or awaits_a_value(text))


def ends_inside_text(text: str) -> bool:
    """Whether the next line would be part of a comment or a string."""
    return classify(text.removesuffix("\n") + "\n(")[-1] != "punctuation"


def awaits_a_value(text: str) -> bool:
    code = _code_of(text)
    return code.endswith(tuple("([,:=>.+-*?&|")) and not code.endswith(("++", "--"))


def is_extension(text: str) -> bool:
    return bool(re.match(r"\s*\.\s*[A-Za-z_]", text))


def has_code(text: str) -> bool:
    return bool(_code_of(text))


def is_whole(text: str) -> bool:
    """Whether it is one statement or more, with no mistake in its syntax."""
    try:
        return bool(_split(Source(text))[0])
    except SongError:
        return False


def _code_of(text: str) -> str:
    """Without the comments, spaces and semicolons at its end."""
    kinds, end = classify(text), len(text)
    while end and (kinds[end - 1] == "comment" or text[end - 1] in "; \t\n"):
        end -= 1
    return text[:end]


def _split(source: Source) -> tuple[list[_Statement], str]:
    """The statements, and the comments after the last."""
    text = source.text
    nodes: list[Any] = [node for node in parse_song(source).children if getattr(node, "data", "empty") != "empty"]
    starts = [offset_of(node) for node in nodes]
    starts = [found.start() if (found := _UNKEPT_OPENING.search(text, max(at - 40, 0), at)) else at for at in starts]
    statements, before = [], text[: starts[0]] if starts else text
    for node, (start, end) in zip(nodes, pairwise([*starts, len(text)]), strict=True):
        code = _code_of(text[start:end])
        after, _, rest = text[start + len(code) : end].partition("\n")
        if "/*" in after:  # it may go on for several lines
            after, rest = "", f"{after.lstrip('; ')}\n{rest}"
        statements.append(_describe(node, code)._replace(before=before, after=after.lstrip(";").rstrip()))
        before = rest
    return statements, before


def _join(statements: list[_Statement], tail: str) -> str:
    # Without a semicolon, a statement that starts with a bracket would continue the one before it.
    lines = (f"{each.before}{';' * (each.code[0] in '([`')}{each.code}{each.after}\n" for each in statements)
    return "".join(lines) + tail


def _describe(node: Any, code: str) -> _Statement:
    label = str(node.children[0]) if node.data == "label" else ""
    is_unnamed = label == UNLABELLED or (node.data == "expression_statement" and node.children[0].data != "assignment")
    if is_unnamed and (naming := _NAMING.search(code)):
        name, pattern = naming[1] or naming[2], code[: naming.start()]
        return _Statement(f"{name}: {pattern.partition(':')[2].lstrip() if label else pattern}", label=name)
    if label:
        return _Statement(code, label=label)
    if node.data == "declaration":
        targets, values = zip(*(declarator.children for declarator in node.children[1:]), strict=True)
        return _Statement(code, defines=_names(*targets), uses=_names(*values))
    if node.data == "function_declaration":
        return _Statement(code, defines=frozenset({str(node.children[1])}))
    if node.data != "expression_statement" or node.children[0].data == "assignment":
        return _Statement(code, uses=_names(node))
    if group := _GROUPS.get(code.partition("(")[0].strip()):
        return _Statement(code, defines=frozenset({group}), uses=_names(node))
    return _Statement(code, uses=_names(node), is_pattern=not _OTHER_CALLS.match(code))


def _names(*nodes: Any) -> frozenset[str]:
    trees = (tree for node in nodes if node is not None for tree in node.iter_subtrees())
    return frozenset(str(token) for tree in trees for token in tree.children if isinstance(token, Token))


def _labelled(statement: _Statement) -> _Statement:
    return statement._replace(code=f"{UNLABELLED}: {statement.code}", label=UNLABELLED, is_pattern=False)


def _muted(statement: _Statement) -> _Statement:
    if not statement.label or is_muted(statement.label):
        return statement
    return statement._replace(code=f"_{statement.code}", label=f"_{statement.label}")


def _label_the_last_pattern(statements: list[_Statement]) -> None:
    """In a song that was loaded without labels."""
    if statements and statements[-1].is_pattern and all(is_muted(each.label or "_") for each in statements):
        statements[-1] = _labelled(statements[-1])


def _place(statements: list[_Statement], new: _Statement) -> int:
    """Puts a statement in, in place of one that it supersedes, and returns its index."""
    name = new.label.strip("_")
    for index, old in reversed(list(enumerate(statements))):
        if (name not in ("", "$") and old.label.strip("_") == name) or old.defines & new.defines:
            statements[index] = new._replace(before=new.before or old.before)
            return index if new.label else _after_what_it_uses(statements, index)
    # Definitions go above the tracks, so that a track can use one that was entered after it.
    last_definition = max((index for index, each in enumerate(statements) if not each.label), default=-1)
    index = len(statements) if new.label else last_definition + 1
    if index == 0 and statements:  # the song's heading stays on top
        new, statements[0] = new._replace(before=statements[0].before + new.before), statements[0]._replace(before="")
    statements.insert(index, new)
    return index


def _after_what_it_uses(statements: list[_Statement], index: int) -> int:
    """A new definition may use a name that is defined below the old one: those definitions move up."""
    needed = set(statements[index].uses)
    moved: list[_Statement] = []
    for later in range(len(statements) - 1, index, -1):
        if statements[later].defines & needed:
            needed |= statements[later].uses
            moved.insert(0, statements.pop(later))
    statements[index:index] = moved
    return index + len(moved)
