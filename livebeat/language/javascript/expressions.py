"""Operators, property reads and calls."""

from typing import Any

from lark import Token, Tree

from livebeat.language.javascript.compiler import Code, Compiler, Frame, Node, constant, rule
from livebeat.language.javascript.inheritance import Class, Heir
from livebeat.language.javascript.literals import compile_items, template_parts
from livebeat.language.javascript.operators import BINARY, PRECEDENCE, PREFIX, SHORT_CIRCUITS
from livebeat.language.javascript.values import Function, describe, entries, for_host, invoke
from livebeat.language.javascript.variables import compile_delete
from livebeat.language.parser import offset_of
from livebeat.language.vocabulary.objects import MISSING
from livebeat.pattern.core import Pattern
from livebeat.pattern.errors import FAULTS, PatternError, context, located, warn
from livebeat.pattern.values import is_nullish, is_true

# The method that does to a pattern what an operator cannot.
_PATTERN_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "mod", "**": "pow"}
_PATTERN_OPERATORS |= {"<": "lt", ">": "gt", "<=": "lte", ">=": "gte", "==": "eq", "===": "eqt"}
_CHANGING_METHODS = frozenset(
    ("push", "pop", "shift", "unshift", "splice", "sort", "reverse", "fill", "assign", "delete", "clear")
)
_OPTIONAL_LINKS = frozenset(("optional_member", "optional_index", "optional_call"))
_LINKS = frozenset(("member", "index", "method", "call"))


@rule("group")
def _group(compiler: Compiler, node: Node) -> Code:
    parenthesis, *items = node.children
    if not items or any(item.data == "spread" for item in items):
        raise PatternError("expected a value in these parentheses, or '=>' after them", parenthesis.start_pos)
    return _sequence(compiler, Tree("sequence", items))


@rule("sequence")
def _sequence(compiler: Compiler, node: Node) -> Code:
    codes = [compiler.compile(child) for child in node.children]
    if len(codes) > 1 and not compiler.function_depth and node.children[0].data in ("method", "call", "mini"):
        warn("only the last of these patterns counts: to play them together, use stack(...)", offset_of(node))
    return codes[0] if len(codes) == 1 else lambda frame: [code(frame) for code in codes][-1]


@rule("conditional")
def _conditional(compiler: Compiler, node: Node) -> Code:
    test, then, otherwise = [compiler.compile(child) for child in node.children]
    return lambda frame: then(frame) if is_true(test(frame)) else otherwise(frame)


@rule("prefix")
def _prefix(compiler: Compiler, node: Node) -> Code:
    sign, operand = node.children
    realm = compiler.realm
    if sign == "typeof" and operand.data == "name" and not compiler.resolve(name := str(operand.children[0])):
        return lambda frame: "undefined" if (found := realm.find_global(name)) is MISSING else PREFIX["typeof"](found)
    value = compile_delete(compiler, operand) if sign == "delete" else compiler.compile(operand)
    operate, negates = PREFIX[str(sign)], sign == "-"

    def run(frame: Frame) -> Any:
        try:
            given = value(frame)
            if negates and type(given) is Pattern:
                warn("a minus sign does not work on a pattern: use .mul(-1)", sign.start_pos)
            return operate(given)
        except FAULTS as error:
            raise located(error, sign.start_pos) from None

    return run


@rule("operation")
def _operation(compiler: Compiler, node: Node) -> Code:
    """Groups a flat list of operands and operators by precedence."""
    operands = [compiler.compile(node.children[0])]
    pending: list[Token] = []

    def settle(level: float) -> None:
        while pending and PRECEDENCE[pending[-1]] >= level:
            right = operands.pop()
            operands.append(_binary(compiler, pending.pop(), operands.pop(), right))

    for sign, operand in zip(node.children[1::2], node.children[2::2], strict=True):
        settle(PRECEDENCE[sign] + (sign == "**"))  # which groups from the right
        pending.append(sign)
        operands.append(compiler.compile(operand))
    settle(0)
    return operands[0]


def _binary(compiler: Compiler, token: Token, left: Code, right: Code) -> Code:
    compiler.nodes += 2
    sign, offset = str(token), token.start_pos
    if settled := SHORT_CIRCUITS.get(sign):
        return lambda frame: value if settled(value := left(frame)) else right(frame)
    operate = BINARY.get(sign) or (compiler.realm.has if sign == "in" else compiler.realm.is_instance)
    instead = _PATTERN_OPERATORS.get(sign)

    def run(frame: Frame) -> Any:
        try:
            first, second = left(frame), right(frame)
            has_pattern = type(first) is Pattern or type(second) is Pattern
            if has_pattern and instead and not is_nullish(first) and not is_nullish(second):
                warn(f"{sign} does not work on a pattern: use .{instead}(), or single quotes for plain text", offset)
            return operate(first, second)
        except FAULTS as error:
            raise located(error, offset) from None

    return run


def _is_optional(compiler: Compiler, node: Node) -> bool:
    """Whether a link of a chain is or follows a `?.`, so that it gives undefined for undefined."""
    while compiler.has_optional_links and node.data in _LINKS:
        node = node.children[0]
    return compiler.has_optional_links and node.data in _OPTIONAL_LINKS


def _owner_and_key(compiler: Compiler, node: Node) -> tuple[Code, Code, int]:
    last = node.children[-1]
    owner = compiler.compile(node.children[0])
    if isinstance(last, Token):
        _note_name(compiler, str(last))
        return owner, constant(str(last)), last.start_pos or 0
    if last.data == "mini":
        warn("a key in double quotes is a pattern, and finds nothing: use single quotes, or pick()", offset_of(last))
    return owner, compiler.compile(last), node.children[1].start_pos


def _note_name(compiler: Compiler, name: str) -> None:
    if name in _CHANGING_METHODS or (name in ("set", "add") and compiler.has_collections):
        compiler.note_effect()
    if name == "random":
        compiler.realm.keeps_state = True


@rule("member", "index", "optional_member", "optional_index")
def _member(compiler: Compiler, node: Node) -> Code:
    owner, key, offset = _owner_and_key(compiler, node)
    get, optional = compiler.realm.get, _is_optional(compiler, node)

    def read(frame: Frame) -> Any:
        try:
            target = owner(frame)
            return None if optional and is_nullish(target) else get(target, key(frame))
        except FAULTS as error:
            raise located(error, offset) from None

    return read


@rule("method")
def _method(compiler: Compiler, node: Node) -> Code:
    receiver, token, *items = node.children
    name, offset = str(token), token.start_pos
    _note_name(compiler, name)
    owner, arguments = compiler.compile(receiver), compile_items(compiler, items)
    realm, optional = compiler.realm, _is_optional(compiler, node)
    (own_methods, usual_methods), refusal = realm.pattern_methods.maps, realm.refusal(name)

    def call(frame: Frame) -> Any:
        try:
            target = owner(frame)
            if optional and is_nullish(target):
                return None
            if refusal and type(target) is Pattern and name not in own_methods:
                raise PatternError(refusal)  # first, since its arguments are as unknown as it is
            given = arguments(frame)
            context.site = offset
            if type(target) is Pattern and (method := own_methods.get(name) or usual_methods.get(name)):
                return method(target, *for_host(given))
            return realm.call_method(target, name, given)
        except FAULTS as error:
            raise located(error, offset) from None

    return call


@rule("call", "optional_call")
def _call(compiler: Compiler, node: Node) -> Code:
    callee, parenthesis, *items = node.children
    may_lack = node.data == "optional_call"
    items = items[1:] if may_lack else items
    name = str(callee.children[0]) if callee.data == "name" else None
    offset = offset_of(callee) if name else parenthesis.start_pos
    compiler.realm.calls[offset] = items
    optional, get = _is_optional(compiler, node), compiler.realm.get
    key: Code | None = None
    if callee.data in ("index", "member", "optional_index", "optional_member"):
        head, key, _ = _owner_and_key(compiler, callee)
    else:
        head = compiler.compile(callee)
    # An address is no mini-notation, whichever quotes it has.
    earlier, compiler.plain_strings = compiler.plain_strings, compiler.plain_strings or name == "samples"
    arguments = compile_items(compiler, items)
    compiler.plain_strings = earlier

    def call(frame: Frame) -> Any:
        try:
            this, function = None, head(frame)
            if key and not (optional and is_nullish(function)):
                this, function = function, get(function, key(frame))
            if optional and is_nullish(function):
                return None
            if not callable(function):
                raise PatternError(_not_callable(name, function))
            given = arguments(frame)
            context.site = offset
            return invoke(function, this, given)
        except FAULTS as error:
            raise located(error, offset) from None

    return call


def _not_callable(name: str | None, value: Any) -> str:
    if name is None:
        return f"what stands before this '(' is {describe(value)}, not a function: is a ',' or a ';' missing?"
    advice = ": leave out the parentheses" if type(value) is Pattern else ""
    return f"'{name}' is {describe(value)}, not a function{advice}"


@rule("new")
def _new(compiler: Compiler, node: Node) -> Code:
    keyword, callee, group = node.children
    constructor, arguments = compiler.compile(callee), compile_items(compiler, group.children[1:] if group else [])
    get = compiler.realm.get

    def construct(frame: Frame) -> Any:
        try:
            function, given = constructor(frame), arguments(frame)
            if not callable(function):
                raise PatternError(f"'new' cannot make one of these: it is {describe(function)}, not a function")
            if type(function) is Class:
                return function.construct(Heir(function.prototype), given)
            prototype = get(function, "prototype") if type(function) is Function else None
            this = dict(entries(prototype))
            context.site = keyword.start_pos
            result = invoke(function, this, given)
            return this if is_nullish(result) else result
        except FAULTS as error:
            raise located(error, keyword.start_pos) from None

    return construct


@rule("tagged")
def _tagged(compiler: Compiler, node: Node) -> Code:
    """tag`a ${b} c` is tag(['a ', ' c'], b)."""
    tag, template = node.children
    parts = template_parts(compiler, template)
    texts = Tree("array", [Token("BRACKET", "[", template.start_pos), *parts[::2]])
    return _call(compiler, Tree("call", [tag, template, texts, *parts[1::2]]))
