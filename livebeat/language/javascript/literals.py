"""Numbers, strings, mini-notation, arrays and objects as they are written."""

import re
from functools import cache
from typing import Any

from lark import Token, Tree

from livebeat.language.javascript.compiler import Code, Compiler, Frame, Node, constant, rule
from livebeat.language.javascript.limits import MAX_MINI_CHARACTERS, check_array_length, spend
from livebeat.language.javascript.regexes import RegExp
from livebeat.language.javascript.strings import unescape
from livebeat.language.javascript.values import AccessorObject, entries, join, to_list, to_string
from livebeat.language.mini import parse_mini
from livebeat.language.parser import offset_of, parse_fragment
from livebeat.pattern.errors import FAULTS, LimitError, PatternError, context, located, warn
from livebeat.pattern.values import NULL, to_number

_CONSTANTS = {"true": True, "false": False, "null": NULL}
_LEGACY_OCTAL = re.compile("0[0-7]+")
_STEPS_PER_CHARACTER = 20  # to parse it
_SPACE_ESCAPE = re.compile(r"\\[nrt\n]")


def number_of(token: Token) -> Any:
    return to_number(f"0o{token}" if _LEGACY_OCTAL.fullmatch(token) else token.replace("_", ""))


@rule("number")
def _number(compiler: Compiler, node: Node) -> Code:
    return constant(number_of(node.children[0]))


@rule("constant")
def _constant(compiler: Compiler, node: Node) -> Code:
    return constant(_CONSTANTS[str(node.children[0])])


@rule("text")
def _text(compiler: Compiler, node: Node) -> Code:
    return constant(unescape(node.children[0][1:-1]))


@rule("regex")
def _regex(compiler: Compiler, node: Node) -> Code:
    source, _, flags = node.children[0][1:].rpartition("/")
    compiled = cache(lambda: RegExp(source, flags))  # when it is first reached: code that only draws may have any

    def run(frame: Frame) -> RegExp:
        try:
            return compiled()
        except FAULTS as error:
            raise located(error, offset_of(node)) from None

    return run


@rule("mini")
def _mini(compiler: Compiler, node: Node) -> Code:
    token = node.children[0]
    if compiler.is_plain_text(token):
        return _filled_in(compiler, token) if token[0] == "`" else _text(compiler, node)
    text, offset = token[1:-1], token.start_pos + 1
    if token[0] == "`" and "${" in text:
        text = text.partition("${")[0]
        advice = "Strudel does not fill in ${...}: join plain texts with + and pass them to mini()"
        if not text.strip() or sum(map(text.count, "[<{(")) > sum(map(text.count, "]>})")):
            raise PatternError(advice, offset + len(text))
        warn(f"the pattern ends here, since {advice}", offset + len(text))
    elif "\\" in text:
        text = _SPACE_ESCAPE.sub("  ", text)  # as long as the escape, so that the offsets hold
    compiler.mini_characters += len("".join(text.split()))
    if compiler.mini_characters > MAX_MINI_CHARACTERS:
        raise LimitError(
            f"this song has more mini-notation than the limit of {MAX_MINI_CHARACTERS:,} characters", offset
        )
    context.site = offset
    return constant(parse_mini(text, offset))


def template_parts(compiler: Compiler, template: Node) -> list[Node]:
    """Its plain texts, with the expression of a ${...} between each two."""
    source = compiler.source
    parts: list[Node] = []
    start, end = template.start_pos + 1, template.end_pos - 1
    while (hole := source.text.find("${", start, end)) >= 0:
        parts.append(Tree("text", [f"'{source.text[start:hole]}'"]))
        value, start = parse_fragment(source, hole + 2, end)
        parts.append(value)
        context.site = hole
        spend(_STEPS_PER_CHARACTER * (start - hole))
    return [*parts, Tree("text", [f"'{source.text[start:end]}'"])]


def _filled_in(compiler: Compiler, template: Token) -> Code:
    parts = [compiler.compile(part) for part in template_parts(compiler, template)]
    return lambda frame: join([to_string(part(frame)) for part in parts], "")


def array_slots(node: Node) -> list[Node | None]:
    """The items of an array literal, with None for each gap between two commas."""
    slots: list[Node | None] = []
    for before, child in zip(node.children, node.children[1:], strict=False):
        if not isinstance(child, Token):
            slots.append(child)
        elif isinstance(before, Token):
            slots.append(None)
    return slots


def compile_items(compiler: Compiler, nodes: list[Node | None]) -> Code:
    """Code that gives a new list: an array's items or a call's arguments."""
    spreads = [node.children[0].start_pos if node and node.data == "spread" else None for node in nodes]
    codes = [
        compiler.compile(node if spread is None else node.children[1]) if node else constant(None)
        for node, spread in zip(nodes, spreads, strict=True)
    ]
    if any(spread is not None for spread in spreads):
        return lambda frame: _spread_items(frame, codes, spreads)
    if len(codes) == 1:
        only = codes[0]
        return lambda frame: [only(frame)]
    return lambda frame: [code(frame) for code in codes]


def _spread_items(frame: Frame, codes: list[Code], spreads: list[int | None]) -> list[Any]:
    items = []
    for code, offset in zip(codes, spreads, strict=True):
        if offset is None:
            items.append(code(frame))
            continue
        try:
            items += to_list(code(frame))
            check_array_length(len(items))
        except FAULTS as error:
            raise located(error, offset) from None
    return items


@rule("array")
def _array(compiler: Compiler, node: Node) -> Code:
    return compile_items(compiler, array_slots(node))


def compile_key(compiler: Compiler, key: Node) -> Code:
    if not isinstance(key, Token):
        computed = compiler.compile(key.children[0])
        return lambda frame: to_string(computed(frame))
    if key.type == "MINI":
        warn("strudel.cc refuses a key in double quotes: use single quotes", key.start_pos)
    if key.type == "NUMBER":
        return constant(to_string(number_of(key)))
    return constant(str(key) if key.type == "NAME" else unescape(key[1:-1]))


@rule("object")
def _object(compiler: Compiler, node: Node) -> Code:
    parts = [compile_property(compiler, part) for part in node.children[1:]]
    offset = offset_of(node)

    def build(frame: Frame) -> dict[str, Any] | AccessorObject:
        fields: dict[str, Any] = {}
        accessors = {}
        try:
            for key, value, access in parts:
                if key is None:
                    fields.update(entries(value(frame)))
                elif access:
                    fields[name := key(frame)] = None
                    accessors[access, name] = value(frame)
                else:
                    name = key(frame)
                    fields[name] = value(frame)
        except FAULTS as error:
            raise located(error, offset) from None
        return AccessorObject(fields, accessors) if accessors else fields

    return build


def compile_property(compiler: Compiler, part: Node) -> tuple[Code | None, Code, str]:
    """Its key, or None if it is spread; its value; and "get" or "set" if it is an accessor."""
    access, children = (part.children[0], part.children[1:]) if part.data == "accessor" else ("", part.children)
    first, second = children[:2]
    if part.data == "spread":
        return None, compiler.compile(second), ""
    if access not in ("", "get", "set"):
        raise PatternError(f"expected ':' or ',' after '{access[:40]}'", offset_of(part))
    if part.data in ("method_property", "accessor"):
        second = Tree("function", [first, None, *children[1:]])
    elif part.data == "shorthand":
        if second is not None:
            raise PatternError(f"a property is written with a colon, as in {first[:40]}: 1", first.start_pos)
        second = Tree("name", [first])
    return compile_key(compiler, first), compiler.compile(second), str(access)
