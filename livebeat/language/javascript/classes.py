"""Class declarations, and `super`."""

from collections.abc import Sequence
from typing import Any

from livebeat.language.javascript.compiler import Code, Compiler, Frame, Node, Scope, constant, rule
from livebeat.language.javascript.inheritance import Class, Heir
from livebeat.language.javascript.limits import spend
from livebeat.language.javascript.literals import compile_property
from livebeat.language.javascript.values import Function, describe, invoke
from livebeat.language.javascript.variables import compile_variable, store_variable
from livebeat.language.parser import offset_of
from livebeat.pattern.errors import PatternError


@rule("class_declaration")
def _class(compiler: Compiler, node: Node) -> Code:
    _, name, _, extended, _, *members = node.children
    store, base = store_variable(compiler, name, True), compiler.compile(extended) if extended else constant(None)
    scope = Scope()
    scope.declare("super", "var")  # it holds the class itself
    with compiler.within(scope):
        parts = [(member.children[0], *compile_property(compiler, member.children[1])) for member in members]

    def declare(frame: Frame) -> None:
        parent = base(frame)
        if extended and type(parent) is not Class:
            message = f"a class extends only another of the song's classes, not {describe(parent)}"
            raise PatternError(message, offset_of(extended))
        made = Class(str(name), parent)
        inner = [frame, made]
        for is_static, key, value, access in parts:
            owner = made if is_static else made.prototype
            assert key  # only a spread has none
            if access:
                owner.accessors[access, key(inner)] = value(inner)
            else:
                owner.fields[key(inner)] = value(inner)
        store(frame, made)

    return declare


@rule("super")
def _super(compiler: Compiler, node: Node) -> Code:
    token = node.children[0]
    if not compiler.resolve("super") or not compiler.resolve("this"):
        raise PatternError("'super' belongs inside a class's method", token.start_pos)
    read_class, read_this = compile_variable(compiler, token), compile_variable(compiler, token.update(value="this"))

    def read(frame: Frame) -> Function:
        own, this = read_class(frame), read_this(frame)
        if own.parent is None or not isinstance(this, Heir):
            raise PatternError("'super' needs a class that extends another", token.start_pos)
        methods: dict[str, Any] = {}
        for ancestor in (own.parent if type(this) is Class else own.parent.prototype).lineage():
            spend(len(ancestor.fields) + len(methods))
            methods = {key: _bound(method, this) for key, method in ancestor.fields.items()} | methods
        return Function(lambda _, arguments: own.parent.construct(this, arguments), statics=methods)

    return read


def _bound(method: Any, this: Any) -> Any:
    def call(_: Any, arguments: Sequence[Any]) -> Any:
        return invoke(method, this, arguments)

    return Function(call) if callable(method) else method
