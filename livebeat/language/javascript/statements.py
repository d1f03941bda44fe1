"""Statements. Their code gives None to go on, a Jump, or a returned value in a tuple."""

from collections.abc import Iterator
from enum import Enum
from typing import Any

from lark import Token, Tree

from livebeat.language.javascript.compiler import Code, Compiler, Frame, Node, Scope, constant, rule
from livebeat.language.javascript.limits import spend
from livebeat.language.javascript.operators import strictly_equal
from livebeat.language.javascript.values import keys, to_list, to_string
from livebeat.language.javascript.variables import compile_store, declared_names, store_variable
from livebeat.language.parser import offset_of
from livebeat.pattern.errors import FAULTS, LimitError, PatternError, context, located
from livebeat.pattern.values import is_true

_STEPS_TO_CATCH = 5_000  # a message with a suggestion in it is slow to make
_COMPOUND = frozenset(("block", "if", "for", "for_each", "for_each_assigning", "while", "do", "switch", "try"))
_COMPOUND |= {"case", "default_case", "catch"}


class Jump(Enum):
    BREAK = "break"
    CONTINUE = "continue"


class _ThrownError(PatternError):
    value: Any


def declare_vars(scope: Scope, statements: list[Node]) -> None:
    """Gives a function's scope each `var` in it, however deep in blocks."""
    for node in statements:
        if isinstance(node, Tree):
            for name in _names_declared_by(node, ("var",)):
                scope.declare(name, "var")
            if str(node.data) in _COMPOUND:
                declare_vars(scope, node.children)


def _names_declared_by(node: Node, kinds: tuple[str, ...]) -> Iterator[Token]:
    if node.data == "declaration" and node.children[0] in kinds:
        for declarator in node.children[1:]:
            yield from declared_names(declarator.children[0])
    elif node.data == "for_each" and node.children[1] in kinds and kinds == ("var",):
        yield from declared_names(node.children[2])


def declare_lexicals(scope: Scope, statements: list[Node]) -> Scope:
    for node in statements:
        if node.data == "function_declaration":
            scope.declare(node.children[1], "var")
        elif node.data == "class_declaration":
            scope.declare(node.children[1], "let")
        for name in _names_declared_by(node, ("let", "const")):
            scope.declare(name, str(node.children[0]))
    return scope


def functions_first(statements: list[Node]) -> list[Node]:
    return sorted(statements, key=lambda node: node.data != "function_declaration")


def compile_statements(compiler: Compiler, statements: list[Node]) -> Code:
    """The statements of a scope that is already open."""
    codes = [compiler.compile(node) for node in functions_first(statements)]
    if len(codes) == 1:
        return codes[0]

    def run(frame: Frame) -> Any:
        for code in codes:
            if (outcome := code(frame)) is not None:
                return outcome
        return None

    return run


@rule("block")
def _block(compiler: Compiler, node: Node) -> Code:
    statements = node.children[1:]
    scope = declare_lexicals(Scope(), statements)
    if not scope.slots:
        return compile_statements(compiler, statements)
    with compiler.within(scope):
        body = compile_statements(compiler, statements)
    return lambda frame: body([frame, *scope.blank])


@rule("empty")
def _empty(compiler: Compiler, node: Node) -> Code:
    return constant(None)


@rule("expression_statement")
def _expression_statement(compiler: Compiler, node: Node) -> Code:
    expression = compiler.compile(node.children[0])

    def run(frame: Frame) -> None:
        expression(frame)

    return run


@rule("label")
def _label(compiler: Compiler, node: Node) -> Code:
    label, statement = node.children
    if statement.data != "expression_statement":
        raise PatternError(f"expected a pattern after '{label[:40]}:'", label.start_pos)
    expression, realm = compiler.compile(statement.children[0]), compiler.realm

    def run(frame: Frame) -> None:
        try:
            value = expression(frame)
            context.site = label.start_pos
            realm.play(str(label), value)
        except FAULTS as error:
            raise located(error, label.start_pos) from None

    return run


@rule("declaration")
def _declaration(compiler: Compiler, node: Node) -> Code:
    kind, *declarators = node.children
    parts = []
    for target, value in (declarator.children for declarator in declarators):
        if value is None and kind == "const":
            raise PatternError("a constant needs a value, after '='", offset_of(target))
        if value or kind == "let":
            parts.append((compile_store(compiler, target, True), compiler.compile(value) if value else constant(None)))

    def run(frame: Frame) -> None:
        for store, value in parts:
            store(frame, value(frame))

    return run


@rule("function_declaration")
def _function_declaration(compiler: Compiler, node: Node) -> Code:
    keyword, name, *rest = node.children
    store, function = store_variable(compiler, name, True), compiler.compile(Tree("function", [keyword, None, *rest]))
    return lambda frame: store(frame, function(frame))


@rule("if")
def _if(compiler: Compiler, node: Node) -> Code:
    test, then, otherwise = [*map(compiler.compile, node.children), constant(None)][:3]
    return lambda frame: then(frame) if is_true(test(frame)) else otherwise(frame)


def _loop(keyword: Token, rounds: Any, body: Code, steps: int) -> Code:
    """`rounds(frame)` gives the frame for each run of the body."""

    def run(frame: Frame) -> Any:
        try:
            for inner in rounds(frame):
                spend(steps)
                outcome = body(inner)
                if outcome is not None and outcome is not Jump.CONTINUE:
                    return None if outcome is Jump.BREAK else outcome
        except FAULTS as error:
            raise located(error, keyword.start_pos) from None
        return None

    return run


@rule("for", "while", "do")
def _counting_loop(compiler: Compiler, node: Node) -> Code:
    keyword, *parts = node.children
    if keyword != "for":
        parts = [None, parts[0], None, parts[1]] if keyword == "while" else [None, parts[1], None, parts[0]]
    scope, nodes = declare_lexicals(Scope(), parts[:1] if parts[0] else []), compiler.nodes
    with compiler.within(scope):
        start, test, advance, body = [compiler.compile(part) if part else constant(True) for part in parts]

    def rounds(frame: Frame) -> Iterator[Frame]:
        inner = [frame, *scope.blank]
        start(inner)
        if keyword == "do":
            yield inner
        while is_true(test(inner)):
            yield inner
            inner = inner.copy()  # a function made in one round keeps that round's variables
            advance(inner)

    return _loop(keyword, rounds, body, compiler.steps_since(nodes))


@rule("for_each", "for_each_assigning")
def _for_each(compiler: Compiler, node: Node) -> Code:
    keyword, *declared, relation, collection, statement = node.children
    declaring = len(declared) == 2
    target = declared[1] if declaring else Tree("name", declared)
    source, scope, nodes = compiler.compile(collection), Scope(), compiler.nodes
    for name in declared_names(target) if declaring and declared[0] != "var" else ():
        scope.declare(name, str(declared[0]))
    with compiler.within(scope):
        store, body = compile_store(compiler, target, declaring), compiler.compile(statement)

    def rounds(frame: Frame) -> Iterator[Frame]:
        value = source(frame)
        for item in to_list(value) if relation == "of" else keys(value):
            store(inner := [frame, *scope.blank], item)
            yield inner

    return _loop(keyword, rounds, body, compiler.steps_since(nodes))


@rule("switch")
def _switch(compiler: Compiler, node: Node) -> Code:
    subject, cases = compiler.compile(node.children[0]), node.children[1:]
    bodies = [case.children[case.data == "case" :] for case in cases]
    scope = declare_lexicals(Scope(), [statement for body in bodies for statement in body])
    with compiler.within(scope):
        tests = [(index, compiler.compile(case.children[0])) for index, case in enumerate(cases) if case.data == "case"]
        codes = [compile_statements(compiler, body) for body in bodies]
    default = next((index for index, case in enumerate(cases) if case.data != "case"), len(cases))

    def run(frame: Frame) -> Any:
        value, inner = subject(frame), [frame, *scope.blank]
        for code in codes[next((index for index, test in tests if strictly_equal(value, test(inner))), default) :]:
            if (outcome := code(inner)) is not None:
                return None if outcome is Jump.BREAK else outcome
        return None

    return run


@rule("try")
def _try(compiler: Compiler, node: Node) -> Code:
    block, catch, final = node.children
    attempt, cleanup = compiler.compile(block), compiler.compile(final) if final else constant(None)
    target, scope = catch.children[0] if catch and len(catch.children) > 1 else None, Scope()
    for name in declared_names(target) if target else ():
        scope.declare(name, "let")
    with compiler.within(scope):
        store = compile_store(compiler, target, True) if target else None
        handler = compiler.compile(catch.children[-1]) if catch else None

    def handled(frame: Frame) -> Any:
        try:
            return attempt(frame)
        except PatternError as error:
            if not handler or isinstance(error, LimitError):
                raise
            spend(20 if isinstance(error, _ThrownError) else _STEPS_TO_CATCH)
            inner = [frame, *scope.blank]
            if store:
                store(
                    inner,
                    error.value if isinstance(error, _ThrownError) else {"name": "Error", "message": error.message},
                )
            return handler(inner)

    def run(frame: Frame) -> Any:
        try:
            outcome = handled(frame)
        except PatternError as error:
            if isinstance(error, LimitError) or (outcome := cleanup(frame)) is None:
                raise
            spend(_STEPS_TO_CATCH)
            return outcome
        return cleanup(frame) or outcome

    return run


@rule("throw")
def _throw(compiler: Compiler, node: Node) -> Code:
    keyword, expression = node.children[0], compiler.compile(node.children[1])

    def run(frame: Frame) -> None:
        value = expression(frame)
        text = to_string(value.get("message") if type(value) is dict else value)
        error = _ThrownError(f"the song stops itself here: {text[:200]}", keyword.start_pos)
        error.value = value
        raise error

    return run


@rule("return")
def _return(compiler: Compiler, node: Node) -> Code:
    keyword, value = node.children
    if not compiler.function_depth:
        raise PatternError("'return' belongs inside a function", keyword.start_pos)
    expression = compiler.compile(value) if value else constant(None)
    return lambda frame: (expression(frame),)


@rule("break", "continue")
def _jump(compiler: Compiler, node: Node) -> Code:
    return constant(Jump(str(node.data)))
