"""A song's text to a tree. Lark's LALR parser is fed token by token, since JavaScript's tokens depend on its state."""

import re
import unicodedata
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedToken

from livebeat.language.errors import SongError
from livebeat.language.source import LINK_NAME, Source
from livebeat.language.tables import load_parser

MAX_NESTING = 64
MAX_TOKENS = 50_000

Node = Tree[Token]

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_END = "$END"
_SEMICOLON = Token("SEMICOLON", ";")
_PREFERRED = {"BRACE": "BLOCK", "FUNCTION": "FUNCTION_STATEMENT"}
_ENDS_AT_LINE_END = {"RETURN", "BREAK", "CONTINUE"}
_ASYNC = re.compile(r" *(?:function\b|[\w$]+ *=>|\((?:[^()]|\([^()]*+\))*+\) *=>)| +[\w$]+\(")
_BEFORE_MEMBER = re.compile(r" +(?!(?:in|instanceof)\b)[\w$]")
_UNSUPPORTED = {
    "import": "a song cannot import code: paste what it needs into the song",
    "export": "a song cannot export anything: remove 'export'",
    "yield": "generators are not supported: build an array",
}
_UNCLOSED = {
    '"': 'this string has no closing " on its line; one of several lines goes in backticks',
    "'": "this string has no closing ' on its line",
    "`": "this string has no closing `",
    "/": "this comment has no closing */",
}
_SLIPS = {  # by a token and the one after it
    (";", "."): "the ';' before this '.' ends the chain: remove it",
    ("function", "*"): _UNSUPPORTED["yield"],
    ("-", ">"): "a function's arrow is written '=>'",
    ("d1", "$"): "this is Tidal's Haskell: in Strudel's JavaScript, a track is written as in $: s(\"bd sd\")",
}
_OTHER_FORMATS = {
    r"\A(\{\\rtf)": "this file is rich text (RTF): save the song as plain text",
    r"(?i)\A\s*(<!doctype|<html)": "this file is a web page: copy the song's code, and save that as plain text",
    r"(?m)^[ \t]*+(```)": "this ``` is Markdown: remove the lines around the code",
}
CURLY_QUOTES = {"“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "‘": "'", "’": "'", "‚": "'"}
_BEFORE_CURLY_QUOTE = re.compile(f"(?:(?!//).)*?(?=[{''.join(CURLY_QUOTES)}])")


class _Syntax(NamedTuple):
    parser: Lark
    token: re.Pattern[str]
    regex: re.Pattern[str]
    spelled: dict[str, str]  # keywords and punctuation, to their terminals


@cache
def _syntax() -> _Syntax:
    """One expression for all the grammar's terminals: Lark's own lexers cannot retag, and take twice as long."""
    parser = load_parser("song")
    terminals = sorted(parser.terminals, key=lambda terminal: -terminal.priority)
    spelled = {terminal.pattern.value: terminal.name for terminal in terminals if terminal.pattern.type == "str"}
    patterns = {terminal.name: terminal.pattern.value for terminal in terminals if terminal.pattern.type == "re"}
    space, regex = patterns.pop("SPACE"), patterns.pop("REGEX")
    marks = sorted((text for text in spelled if not text.isalpha()), key=len, reverse=True)
    patterns |= {"MARK": "|".join(map(re.escape, marks)), "END": r"\Z", "STRAY": "."}
    choices = "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())
    return _Syntax(parser, re.compile(f"(?:{space})?+(?:{choices})"), re.compile(regex), spelled)


def parse_song(source: Source) -> Node:
    if source.text.lstrip().startswith("```"):  # which may well parse, as three strings
        _refuse_other_formats(source)
    try:
        return _parse(source, 0, None)[0]
    except SongError as error:
        _refuse_other_formats(source)
        # A curly quote that should close a string makes something later on its line look wrong.
        if curly := _BEFORE_CURLY_QUOTE.match(source.text, error.offset - error.column + 1):
            raise SongError(describe_stray(source.text[curly.end()]), source, curly.end()) from None
        if source.name == LINK_NAME and "\n" not in source.text[error.offset :].rstrip():
            raise SongError(f"{error.message}; was the link cut short?", source, error.offset) from None
        raise


def _refuse_other_formats(source: Source) -> None:
    for sign, message in _OTHER_FORMATS.items():
        if found := re.search(sign, source.text):
            raise SongError(message, source, found.start(1)) from None


def parse_fragment(source: Source, start: int, limit: int) -> tuple[Node, int]:
    """The expression in a template's ${...}, which starts at `start`, and where the template goes on."""
    tree, end = _parse(source, start, limit)
    statements: list[Any] = tree.children
    if len(statements) != 1 or statements[0].data != "expression_statement":
        raise SongError("expected one value between '${' and '}'", source, start)
    return statements[0].children[0], end


def _parse(source: Source, end: int, limit: int | None) -> tuple[Node, int]:
    parser, token_pattern, regex_pattern, spelled = _syntax()
    state = parser.parse_interactive().parser_state
    actions, stack, feed = state.parse_conf.states, state.state_stack, state.feed_token
    text = source.text
    opened: list[Token] = []
    previous = _SEMICOLON
    last = len(text) if limit is None else limit

    def retag(token: Token, kind: str) -> Token:
        accepted = actions[stack[-1]]
        if _PREFERRED.get(kind) in accepted and (limit is None or len(stack) > 1):  # a fragment is no statement
            token.type = _PREFERRED[kind]
        elif kind in accepted:
            token.type = kind
        elif token == "of":
            token.type = "OF"
        elif token.isalpha() and "NAME" in accepted and (previous in (".", "?.") or text.startswith((":", "("), end)):
            token.type = "NAME"  # a keyword as the name of a property
        return token

    for _ in range(MAX_TOKENS):
        match = token_pattern.match(text, end, last)
        assert match and match.lastgroup  # END or STRAY always matches
        gap, kind = end, match.lastgroup
        start, end = match.span(kind)
        word = text[start:end]
        if kind == "MARK" and word == "}" and limit is not None and not opened:
            kind = _END
        elif kind == "MARK":
            kind = spelled[word]
        elif kind == "NAME":
            kind = spelled.get(word, kind)
            if word == "static" and _BEFORE_MEMBER.match(text, end):
                kind = "STATIC"
            if word == "async" and _ASYNC.match(text, end):
                if text.find("\n", gap, start) >= 0 and "SEMICOLON" in actions[stack[-1]]:
                    feed(_SEMICOLON)
                continue  # nothing in a song waits, so an async function is a plain one
            if word in _UNSUPPORTED and previous != "." and not text.startswith(":", end):
                raise SongError(_UNSUPPORTED[word], source, start)
        elif kind == "END":
            kind = _END
        elif kind == "STRAY":
            raise SongError(describe_stray(word), source, start)
        elif word[0] == "/" and kind not in actions[stack[-1]] and (regex := regex_pattern.match(text, start)):
            kind, word, end = "REGEX", regex[0], regex.end()
        token = Token(kind, word, start, end_pos=end)
        on_new_line = gap != start and text.find("\n", gap, start) >= 0
        try:
            must_end = on_new_line and (previous.type in _ENDS_AT_LINE_END or kind == "STEP")
            if must_end and "SEMICOLON" in actions[stack[-1]]:
                feed(_SEMICOLON)
            try:
                if kind in _PREFERRED or kind not in actions[stack[-1]]:
                    retag(token, kind)
                tree: Node = feed(token, kind == _END)
            except UnexpectedToken:
                if not (on_new_line or word in ("}", "")) or "SEMICOLON" not in actions[stack[-1]]:
                    raise
                feed(_SEMICOLON)
                tree = feed(retag(token, kind), kind == _END)
        except UnexpectedToken as error:
            raise _unexpected(source, token, previous, opened, set(error.expected)) from None
        if kind == _END:
            return tree, end
        if word in _CLOSERS:
            opened.append(token)
            if len(opened) > MAX_NESTING:
                raise SongError(f"brackets are nested deeper than the limit of {MAX_NESTING}", source, start)
        elif word in ")]}":
            opened.pop()
        previous = token
    raise SongError(f"this song has more than the limit of {MAX_TOKENS:,} words and signs", source, end)


def describe_stray(character: str) -> str:
    if character in CURLY_QUOTES:
        return f"{character} is a curly quote, as word processors write: use a straight {CURLY_QUOTES[character]}"
    if character == "#":
        return "'#' belongs inside double quotes only: a comment starts with //, and a method with a dot"
    name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
    return _UNCLOSED.get(character, f"unexpected character '{character}' ({name})")


def _unexpected(source: Source, token: Token, previous: Token, opened: list[Token], expected: set[str]) -> SongError:
    if opened:
        opener = SongError("", source, offset_of(opened[-1]))
        closer = _CLOSERS[opened[-1].value]
        if token.type == _END:
            return SongError(f"this '{opened[-1]}' is never closed: expected '{closer}'", source, opener.offset)
    if token.type == _END:
        return SongError(f"expected {_wanted(expected)} after '{previous}'", source, offset_of(previous))
    found = f"'{token[:20]}'" if token.type not in ("MINI", "TEXT", "TEMPLATE") else "a string"
    if previous is not _SEMICOLON and (previous.value, token.value) in _SLIPS:
        message = _SLIPS[previous.value, token.value]
    elif token == "=" and expected == {"PAREN", "NAME", "NUMBER", "TEXT", "MINI", "BRACKET"}:
        message = f"as on strudel.cc, a class has no fields: set this.{previous[:40]} in its constructor"
    elif previous == "$" and token != ":" and not opened:
        message = "a label ends with a colon, as in '$:'"
    elif token == ":" and opened and opened[-1] == "(":
        message = f"a label cannot stand inside the '(' at {opener.line}:{opener.column}: remove it"
    elif token == ":" and not opened and (before := source.text[: offset_of(previous)].rstrip()).endswith(","):
        return SongError("no comma stands between labelled tracks: remove it", source, len(before) - 1)
    elif not opened and token == ":":
        message = "a label is one word that starts with a letter, and is not one of JavaScript's, such as 'break'"
    elif not opened and token in _CLOSERS.values():
        message = f"this {found} closes nothing"
    elif opened and _syntax().spelled[closer] in expected and "NEW" not in expected:
        separator = ";" if opened[-1].type == "BLOCK" else ","
        closing = f"'{closer}' to close the '{opened[-1]}' at {opener.line}:{opener.column}"
        message = f"expected '{separator}' or {closing}, but found {found}"
    else:
        message = f"expected {_wanted(expected)}, but found {found}"
    return SongError(message, source, offset_of(token))


def _wanted(expected: set[str]) -> str:
    if "NUMBER" in expected and "NEW" in expected:
        return "a value, such as a pattern, a number or a name"
    if "DOT" in expected:
        return "'.', an operator or a new line"
    spelling = {name: f"'{text}'" for text, name in _syntax().spelled.items()} | {"NAME": "a name", "BLOCK": "'{'"}
    return " or ".join(sorted({spelling[name] for name in expected if name in spelling})[-4:])


def offset_of(node: Node | Token) -> int:
    """Where a node's first kept token starts."""
    while isinstance(node, Tree):
        node = next((child for child in node.children if child is not None), _SEMICOLON)
    return node.start_pos or 0


def span_of(node: Node, source: Source) -> tuple[int, int]:
    """Where a node's text starts and ends, with the closing brackets that the tree leaves out."""
    start = end = offset_of(node)
    last = max(token.end_pos or 0 for tree in node.iter_subtrees() for token in tree.children if type(token) is Token)
    depth = 0
    for match in _syntax().token.finditer(source.text, start):
        if end >= last and depth <= 0 and match["MARK"] != "(":
            break
        end, mark = match.end(), match["MARK"]
        depth += (mark in _CLOSERS) - (mark in _CLOSERS.values())
    return start, end
