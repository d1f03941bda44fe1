"""Classes and their instances, as values."""

from collections.abc import Iterator, Sequence
from typing import Any

from livebeat.language.javascript.limits import spend
from livebeat.language.javascript.values import AccessorObject, invoke
from livebeat.pattern.errors import PatternError


class Heir(AccessorObject):
    """An object that has its parent's properties too. It is never copied, as a copy would lose those."""

    __slots__ = ("parent",)

    def __init__(self, parent: Heir | None) -> None:
        super().__init__({}, {})
        self.parent = parent

    def lineage(self) -> Iterator[Heir]:
        ancestor: Heir | None = self
        while ancestor is not None:
            spend(1)
            yield ancestor
            ancestor = ancestor.parent

    def get(self, key: str) -> Any:
        for ancestor in self.lineage():
            if getter := ancestor.accessors.get(("get", key)):
                return invoke(getter, self, ())
            if key in ancestor.fields:
                return ancestor.fields[key]
        return None

    def set(self, key: str, value: Any) -> None:
        for ancestor in self.lineage():
            if setter := ancestor.accessors.get(("set", key)):
                invoke(setter, self, (value,))
                return
        self.fields[key] = value


class Class(Heir):
    """Its own properties are the static ones."""

    __slots__ = ("name", "prototype")

    def __init__(self, name: str, parent: Class | None) -> None:
        super().__init__(parent)
        self.name = name
        self.prototype: Heir = Heir(parent.prototype if parent else None)

    def __call__(self, *_: Any) -> Any:
        raise PatternError(f"a class is called with 'new', as in new {self.name[:40]}()")

    def get(self, key: str) -> Any:
        return self.prototype if key == "prototype" else self.name if key == "name" else super().get(key)

    def construct(self, this: Heir, arguments: Sequence[Any]) -> Heir:
        if (constructor := self.prototype.get("constructor")) is not None:
            invoke(constructor, this, arguments)
        return this
