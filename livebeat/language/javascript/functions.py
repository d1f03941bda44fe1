"""Functions and arrows."""

from collections.abc import Sequence
from typing import Any

from lark import Token

from livebeat.language.javascript.compiler import Code, Compiler, Frame, Node, Scope, constant, rule
from livebeat.language.javascript.limits import MAX_CALL_DEPTH, spend
from livebeat.language.javascript.statements import compile_statements, declare_lexicals, declare_vars
from livebeat.language.javascript.values import Function
from livebeat.language.javascript.variables import compile_variable, declared_names, store_items
from livebeat.pattern.errors import LimitError, context


@rule("this")
def _this(compiler: Compiler, node: Node) -> Code:
    return compile_variable(compiler, node.children[0]) if compiler.resolve("this") else constant(None)


@rule("arrow")
def _arrow(compiler: Compiler, node: Node) -> Code:
    head, body = node.children
    return _function_of(compiler, [head] if head.data == "name" else head.children[1:], body, is_arrow=True)


@rule("function")
def _function(compiler: Compiler, node: Node) -> Code:
    _, name, group, body = node.children
    return _function_of(compiler, group.children[1:], body, name=name)


def _function_of(
    compiler: Compiler, parameters: list[Node], body: Node, is_arrow: bool = False, name: Token | None = None
) -> Code:
    realm, nodes = compiler.realm, compiler.nodes
    scope, has_block = Scope(is_function=True), body.data == "block"
    for parameter in parameters:
        for variable in declared_names(parameter):
            scope.declare(variable, "var")
    # Plain parameters fill the first slots of a frame directly.
    count = len(parameters)
    plain = len(scope.slots) == count and all(parameter.data == "name" for parameter in parameters)
    if has_block:
        declare_vars(scope, body.children[1:])
        declare_lexicals(scope, body.children[1:])
    implicit = [] if is_arrow else ["this", "arguments", str(name or "")]
    implicit_slots = [
        (index, scope.declare(own, "var")) for index, own in enumerate(implicit) if own not in scope.slots
    ]
    with compiler.within(scope):
        bind = None if plain else store_items(compiler, parameters, declaring=True)
        run = compile_statements(compiler, body.children[1:]) if has_block else compiler.compile(body)
    steps, blank = compiler.steps_since(nodes) + 1, scope.blank
    length = next((i for i, parameter in enumerate(parameters) if parameter.data in ("assignment", "spread")), count)

    def create(around: Frame) -> Function:
        def invoke(this: Any, arguments: Sequence[Any]) -> Any:
            spend(steps)
            if realm.call_depth >= MAX_CALL_DEPTH:
                raise LimitError(
                    f"calls are nested deeper than the limit of {MAX_CALL_DEPTH}: does this recursion end?"
                )
            context.effects += realm.keeps_state
            given = () if bind else arguments[:count]
            frame = [around, *given, *blank[len(given) :]]
            for index, slot in implicit_slots:
                frame[slot] = (this, list(arguments), function)[index]
            realm.call_depth += 1
            site = context.site
            try:
                if bind:
                    bind(frame, arguments)
                outcome = run(frame)
            finally:
                realm.call_depth -= 1
                context.site = site
            return (outcome[0] if type(outcome) is tuple else None) if has_block else outcome

        function = Function(invoke, length, str(name or ""))
        return function

    return create
