"""Everything that one song can reach: its globals, and the properties of each kind of value."""

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from livebeat.language.errors import did_you_mean
from livebeat.language.javascript import arrays, library, strings
from livebeat.language.javascript.inheritance import Class, Heir
from livebeat.language.javascript.limits import check_array_length, spend, spend_on_array
from livebeat.language.javascript.values import (
    AccessorObject,
    Function,
    HostObject,
    as_index,
    describe,
    fields_of,
    invoke,
    to_integer,
    to_string,
)
from livebeat.language.misnomers import suggest_word
from livebeat.language.vocabulary.objects import MISSING
from livebeat.pattern.core import Pattern
from livebeat.pattern.errors import PatternError
from livebeat.pattern.values import is_nullish

_BUILT_IN_METHODS: dict[type, dict[str, Function]] = {
    list: arrays.METHODS,
    str: strings.STRING_METHODS,
    int: strings.NUMBER_METHODS,
    float: strings.NUMBER_METHODS,
    dict: library.OBJECT_METHODS,
    Function: library.FUNCTION_METHODS,
}
_CONSTRUCTED = {"Array": (list,), "String": (str,), "Number": (int, float), "Object": (dict,)}


class _Window(HostObject):
    def __init__(self, realm: Realm) -> None:
        self.realm = realm

    def get(self, key: str) -> Any:
        value = self.realm.find_global(key)
        return None if value is MISSING else value

    def set(self, key: str, value: Any) -> None:
        self.realm.globals[key] = value


class Realm(ABC):
    """No attribute of a Python object is ever looked up by a name that a song gave."""

    def __init__(self, pattern_methods: dict[str, Callable[..., Any]]) -> None:
        self.pattern_methods = ChainMap({}, pattern_methods)  # the song's own come first; each takes the pattern first
        self.globals: dict[str, Any] = {}  # those that the song has set, or that it could change
        self.globals["window"] = self.globals["globalThis"] = self.globals["self"] = _Window(self)
        self.call_depth = 0
        self.calls: dict[int, list[Any]] = {}  # the trees of the arguments of each call, by its offset
        self.keeps_state = False  # whether a function of the song might give another result when called again
        # What the song has added to functions and patterns, by id. The object is kept so that its id is not reused.
        self._added: dict[int, tuple[Any, dict[str, Any]]] = {}
        self._prototypes: dict[type, dict[str, Any]] = {}
        for name, kinds in _CONSTRUCTED.items():
            prototype: dict[str, Any] = {}
            self._prototypes |= dict.fromkeys(kinds, prototype)
            self.set(library.SHARED[name], "prototype", prototype)

    @abstractmethod
    def host_global(self, name: str) -> Any:
        """A word of the vocabulary, or MISSING."""

    @abstractmethod
    def host_names(self) -> Iterable[str]: ...

    @abstractmethod
    def refusal(self, name: str) -> str | None:
        """Why a word that a song may well use is not there."""

    @abstractmethod
    def host_member(self, target: Any, key: str) -> Any:
        """A property of a value that the vocabulary made, or MISSING."""

    @abstractmethod
    def play(self, label: str, value: Any) -> None:
        """Runs a labelled statement."""

    def find_global(self, name: str) -> Any:
        if name in self.globals:
            return self.globals[name]
        if name in library.CHANGEABLE:
            return self.globals.setdefault(name, library.CHANGEABLE[name]())
        return library.SHARED[name] if name in library.SHARED else self.host_global(name)

    def global_names(self) -> list[str]:
        return [*self.globals, *library.CHANGEABLE, *library.SHARED, *self.host_names()]

    def get(self, target: Any, key: Any) -> Any:
        kind = type(target)
        if kind is list or kind is str:
            if key == "length":
                return len(target)
            if (index := as_index(key)) is not None:
                return target[index] if index < len(target) else None
        if type(key) is not str:
            key = to_string(key)
        if kind is dict and key in target:
            return target[key]
        if is_nullish(target):
            raise PatternError(f"cannot read '{key[:40]}' of {describe(target)}")
        if kind is AccessorObject and key not in target.fields:
            kind = dict
        elif isinstance(target, HostObject):
            return target.get(key)
        own = self._added.get(id(target))
        for table in (own and own[1], kind is Function and target.statics, self._prototypes.get(kind)):
            if table and key in table:
                return table[key]
        if kind is Function and key in ("length", "name"):
            return target.length if key == "length" else target.name
        if kind is Function and key == "prototype":
            self.set(target, key, prototype := dict[str, Any]())
            return prototype
        if kind in _BUILT_IN_METHODS:
            return _BUILT_IN_METHODS[kind].get(key)
        value = self.host_member(target, key)
        if value is MISSING:
            return library.FUNCTION_METHODS.get(key) if callable(target) else None
        return value

    def set(self, target: Any, key: Any, value: Any) -> None:
        kind = type(target)
        if kind is dict:
            target[to_string(key)] = value
        elif kind is list and (key == "length" or as_index(key) is not None):
            self._set_item(target, key, value)
        elif isinstance(target, HostObject):
            target.set(to_string(key), value)
        elif is_nullish(target) or kind in (int, float, str, bool):
            raise PatternError(f"cannot set a property of {describe(target)}")
        else:
            spend(4)
            self._added.setdefault(id(target), (target, {}))[1][to_string(key)] = value

    @staticmethod
    def _set_item(items: list[Any], key: Any, value: Any) -> None:
        index = as_index(key)
        length = max(0, to_integer(value)) if index is None else max(len(items), index + 1)
        check_array_length(length)
        spend_on_array(max(0, length - len(items)))
        items[length:] = [None] * (length - len(items))
        if index is not None:
            items[index] = value

    def delete(self, target: Any, key: Any) -> bool:
        if type(target) is dict:
            target.pop(to_string(key), None)
        elif isinstance(target, AccessorObject):
            target.delete(to_string(key))
        elif self.has(key, target):
            self.set(target, key, None)
        return True

    def has(self, key: Any, target: Any) -> bool:
        if isinstance(target, Heir):
            return any(to_string(key) in ancestor.fields for ancestor in target.lineage())
        target = fields_of(target)
        return to_string(key) in target if type(target) is dict else self.get(target, key) is not None

    def is_instance(self, value: Any, constructor: Any) -> bool:
        if type(constructor) is Class:
            return isinstance(value, Heir) and constructor.prototype in value.lineage()
        if constructor in library.ERRORS.values():
            name = value.get("name") if type(value) is dict else None
            return type(name) is str and name in library.ERRORS and constructor.name in ("Error", name)
        kinds = {"Pattern": (Pattern,), "Array": (list,), "Object": (dict, list, Pattern, Function, Heir)}
        return any(constructor is self.find_global(name) and type(value) in kinds[name] for name in kinds)

    def call_method(self, target: Any, key: str, arguments: Sequence[Any]) -> Any:
        if key in library.PROMISE_METHODS and (is_nullish(target) or self.get(target, key) is None):
            return library.PROMISE_METHODS[key].invoke(target, arguments)
        method = self.get(target, key)
        if not callable(method):
            raise PatternError(self._no_method(target, to_string(key)[:40], method))
        return invoke(method, target, arguments)

    def _no_method(self, target: Any, name: str, found: Any) -> str:
        kind = type(target)
        if found is not None:
            return f"'{name}' is {describe(found)}, not a function"
        message = f"{describe(target)} has no method '{name}'"
        if name in self.pattern_methods and kind in (str, int, float):
            return f"{message}: put it in double quotes to make a pattern"
        if name in self.pattern_methods and callable(target):
            return f"{message}: it needs its arguments first, in parentheses"
        if kind is Pattern and name in strings.STRING_METHODS:
            return f"{message}: plain text goes in single quotes"
        if kind is Pattern:
            return message + suggest_word(name, self.pattern_methods)
        return message + did_you_mean(name, target if kind is dict else _BUILT_IN_METHODS.get(kind, ()))
