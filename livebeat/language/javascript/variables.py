"""Reading and writing variables, destructuring, and assignment."""

from collections.abc import Callable, Iterator
from typing import Any

from lark import Token

from livebeat.language.javascript.compiler import UNSET, Code, Compiler, Frame, Node, constant, outer, rule
from livebeat.language.javascript.literals import array_slots, compile_key
from livebeat.language.javascript.operators import BINARY, SHORT_CIRCUITS
from livebeat.language.javascript.values import entries, to_list, to_number
from livebeat.language.misnomers import suggest_name
from livebeat.language.parser import offset_of
from livebeat.language.vocabulary.objects import MISSING
from livebeat.pattern import tracks
from livebeat.pattern.core import Pattern
from livebeat.pattern.errors import FAULTS, PatternError, located

Store = Callable[[Frame, Any], None]


@rule("name")
def _name(compiler: Compiler, node: Node) -> Code:
    return compile_variable(compiler, node.children[0])


def compile_variable(compiler: Compiler, token: Token) -> Code:
    name, offset = str(token), token.start_pos
    found = compiler.resolve(name)
    if found is None:
        return _global(compiler, name, offset)
    hops, slot = found[0], found[1].slots[name]

    def read(frame: Frame) -> Any:
        value = (outer(frame, hops) if hops else frame)[slot]
        if value is UNSET:
            raise PatternError(f"'{name}' is used before the line that declares it", offset)
        return value

    return read


def _global(compiler: Compiler, name: str, offset: int | None) -> Code:
    realm, scopes = compiler.realm, compiler.scopes.copy()

    def read(frame: Frame) -> Any:
        value = realm.find_global(name)
        if value is not MISSING:
            return value
        if refusal := realm.refusal(name):
            raise PatternError(refusal, offset)
        if name in realm.pattern_methods:
            raise PatternError(f"'{name}' is a method: it follows a pattern and a dot, as in .{name}()", offset)
        own, words = [each for scope in scopes for each in scope.slots], realm.global_names()
        raise PatternError(f"'{name[:40]}' is not defined{suggest_name(name, own, words)}", offset)

    return read


def declared_names(target: Node) -> Iterator[Token]:
    """The variables in a parameter or on the left of a declaration."""
    kind, children = str(target.data), target.children
    if kind in ("name", "shorthand"):
        yield children[0]
    elif kind == "assignment":
        yield from declared_names(children[0])
    elif kind in ("spread", "pair"):
        yield from declared_names(children[1])
    elif kind in ("array", "object"):
        for child in children:
            if not isinstance(child, Token):
                yield from declared_names(child)
    else:
        raise PatternError("expected a name here", offset_of(target))


def compile_store(compiler: Compiler, target: Node, declaring: bool) -> Store:
    """Code that puts a value into a variable or a property, or takes it apart into several."""
    compiler.nodes += 2
    kind, children = str(target.data), target.children
    if kind == "name":
        return store_variable(compiler, children[0], declaring)
    if kind == "assignment" and children[1] == "=":
        return _with_default(compiler, compile_store(compiler, children[0], declaring), children[2])
    if kind == "array":
        return _store_array(compiler, target, declaring)
    if kind == "object":
        return _store_object(compiler, target, declaring)
    owner, key, offset = _property(compiler, target)
    realm = compiler.realm

    def store(frame: Frame, value: Any) -> None:
        try:
            realm.set(owner(frame), key(frame), value)
        except FAULTS as error:
            raise located(error, offset) from None

    return store


def _property(compiler: Compiler, target: Node) -> tuple[Code, Code, int]:
    """The owner and the key of a property that is to be changed."""
    if target.data not in ("member", "index"):
        raise PatternError("only a variable or a property can be changed; to compare, use ==", offset_of(target))
    compiler.note_effect()
    owner, token, *index = target.children
    return compiler.compile(owner), compiler.compile(index[0]) if index else constant(str(token)), token.start_pos


def store_variable(compiler: Compiler, token: Token, declaring: bool) -> Store:
    name = str(token)
    found = compiler.resolve(name)
    if found is None:
        compiler.note_effect()
        names = compiler.realm.globals
        return lambda frame, value: names.__setitem__(name, _named(value, name))
    hops, scope = found
    slot, is_constant = scope.slots[name], scope.kinds[name] == "const" and not declaring
    if any(inner.is_function for inner in compiler.scopes[len(compiler.scopes) - hops :]):
        compiler.note_effect()
    gives_name = not compiler.function_depth

    def store(frame: Frame, value: Any) -> None:
        if is_constant:
            raise PatternError(f"'{name}' is a constant: declare it with 'let' to change it", token.start_pos)
        (outer(frame, hops) if hops else frame)[slot] = _named(value, name) if gives_name else value

    return store


def _named(value: Any, name: str) -> Any:
    return tracks.named(value, name) if type(value) is Pattern else value


def _with_default(compiler: Compiler, store: Store, default: Node | None) -> Store:
    if default is None:
        return store
    fallback = compiler.compile(default)
    return lambda frame, value: store(frame, fallback(frame) if value is None else value)


def store_items(compiler: Compiler, targets: list[Node | None], declaring: bool) -> Store:
    """Code that gives each target its item of a sequence. A last `...target` gets the rest."""
    last = targets[-1] if targets else None
    rest = compile_store(compiler, last.children[1], declaring) if last and last.data == "spread" else None
    single = targets[:-1] if rest else targets
    stores = [(index, compile_store(compiler, target, declaring)) for index, target in enumerate(single) if target]

    def store(frame: Frame, items: Any) -> None:
        for index, each in stores:
            each(frame, items[index] if index < len(items) else None)
        if rest:
            rest(frame, to_list(list(items[len(single) :])))

    return store


def _store_array(compiler: Compiler, target: Node, declaring: bool) -> Store:
    each, offset = store_items(compiler, array_slots(target), declaring), offset_of(target)

    def store(frame: Frame, value: Any) -> None:
        try:
            each(frame, to_list(value))
        except FAULTS as error:
            raise located(error, offset) from None

    return store


def _store_object(compiler: Compiler, target: Node, declaring: bool) -> Store:
    realm, offset = compiler.realm, offset_of(target)
    stores: list[tuple[Code | None, Store]] = []  # with no key, it takes the rest
    for part in target.children[1:]:
        first, second = part.children[:2]
        if part.data == "shorthand":
            variable = store_variable(compiler, first, declaring)
            stores.append((compile_key(compiler, first), _with_default(compiler, variable, second)))
        else:
            key = None if part.data == "spread" else compile_key(compiler, first)
            stores.append((key, compile_store(compiler, second, declaring)))

    def store(frame: Frame, value: Any) -> None:
        taken = set()
        try:
            for key, each in stores:
                if key:
                    taken.add(name := key(frame))
                    each(frame, realm.get(value, name))
                else:
                    each(frame, {name: item for name, item in entries(value) if name not in taken})
        except FAULTS as error:
            raise located(error, offset) from None

    return store


@rule("assignment")
def _assignment(compiler: Compiler, node: Node) -> Code:
    target, sign, right = node.children
    value = compiler.compile(right)
    if sign != "=":
        if settled := SHORT_CIRCUITS.get(sign[:-1]):
            return _update(compiler, target, sign, lambda frame, old: old if settled(old) else value(frame))
        operate = BINARY[sign[:-1]]
        return _update(compiler, target, sign, lambda frame, old: operate(old, value(frame)))
    store = compile_store(compiler, target, declaring=False)

    def assign(frame: Frame) -> Any:
        store(frame, result := value(frame))
        return result

    return assign


@rule("step_before", "step_after")
def _step(compiler: Compiler, node: Node) -> Code:
    after = node.data == "step_after"
    sign, target = node.children[::-1] if after else node.children
    operate = BINARY[sign[0]]
    return _update(compiler, target, sign, lambda frame, old: operate(to_number(old), 1), gives_old=after)


def _update(
    compiler: Compiler, target: Node, sign: Token, change: Callable[[Frame, Any], Any], gives_old: bool = False
) -> Code:
    """Code that changes a variable or a property, whose owner and key it evaluates once."""
    realm, is_variable = compiler.realm, target.data == "name"
    if is_variable:
        read, store = compiler.compile(target), compile_store(compiler, target, declaring=False)
    else:
        owner, key, _ = _property(compiler, target)

    def update(frame: Frame) -> Any:
        try:
            if is_variable:
                store(frame, new := change(frame, old := read(frame)))
            else:
                holder, name = owner(frame), key(frame)
                realm.set(holder, name, new := change(frame, old := realm.get(holder, name)))
            return to_number(old) if gives_old else new
        except FAULTS as error:
            raise located(error, sign.start_pos) from None

    return update


def compile_delete(compiler: Compiler, target: Node) -> Code:
    owner, key, _ = _property(compiler, target)
    realm = compiler.realm
    return lambda frame: realm.delete(owner(frame), key(frame))
