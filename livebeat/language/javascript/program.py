"""Compiles and runs a whole song."""

from typing import Any

from livebeat.language.javascript import classes, expressions, functions  # noqa: F401  (each adds its rules)
from livebeat.language.javascript.compiler import Compiler, Node, Scope
from livebeat.language.javascript.realm import Realm
from livebeat.language.javascript.statements import declare_lexicals, declare_vars, functions_first
from livebeat.language.parser import offset_of
from livebeat.language.source import Source
from livebeat.pattern.errors import FAULTS, context, located


def run_program(tree: Node, source: Source, realm: Realm) -> list[tuple[Node, Any]]:
    """Gives each expression that stands as a statement, without a label, and its value."""
    statements = functions_first(tree.children)
    nodes = [node.children[0] if node.data == "expression_statement" else node for node in statements]
    compiler, scope = Compiler(realm, source), Scope()
    declare_vars(scope, statements)
    with compiler.within(declare_lexicals(scope, statements)):
        codes = [compiler.compile(node) for node in nodes]
    context.memory["keeps_state"] = realm.keeps_state
    frame = [None, *scope.blank]
    results = []
    for statement, node, code in zip(statements, nodes, codes, strict=True):
        try:
            value = code(frame)
        except FAULTS as error:
            raise located(error, offset_of(node)) from None
        if node is not statement:
            results.append((node, value))
    return results
