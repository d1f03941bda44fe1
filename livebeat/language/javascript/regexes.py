"""Regular expressions. RE2 matches them in linear time, so it has no lookaround and no backreference."""

from collections.abc import Iterator
from typing import Any

from livebeat.language.javascript.limits import spend
from livebeat.language.javascript.values import HostObject, natives, to_string
from livebeat.pattern.errors import PatternError
from livebeat.pattern.values import NULL, Null

_MAX_PROGRAM_BYTES = 100_000
_STEPS_TO_COMPILE = 500
_STEPS_PER_SEARCH = 10
_COMPARISONS_PER_STEP = 128


class RegExp(HostObject):
    __slots__ = ("_program", "flags", "source")

    def __init__(self, source: str, flags: str) -> None:
        import re2  # few songs need it, and importing it takes as long as loading one

        if not set(flags) <= set("gimsu"):
            raise PatternError("the flags of a regular expression are g, i, m, s and u")
        spend(_STEPS_TO_COMPILE + len(source))
        self.source, self.flags = source, flags
        options = re2.Options()
        options.log_errors, options.max_mem = False, _MAX_PROGRAM_BYTES
        modes = "".join(f"(?{flag})" for flag in "ims" if flag in flags)
        try:
            self._program = re2.compile(modes + source, options)
        except re2.error:
            message = "this regular expression is wrong, is too large, or has a lookaround or a backreference"
            raise PatternError(message) from None
        spend(self._program.programsize)

    @property
    def is_global(self) -> bool:
        return "g" in self.flags

    def matches(self, text: str) -> Iterator[Any]:
        """Each search is paid for at its worst, in which every instruction meets every character."""
        cost = _STEPS_PER_SEARCH + len(text) * self._program.programsize // _COMPARISONS_PER_STEP
        spend(cost)
        for match in self._program.finditer(text):
            yield match
            spend(cost + len(match.groups()))

    def first(self, text: Any) -> list[Any] | Null:
        match = next(self.matches(to_string(text)), None)
        return groups_of(match) if match else NULL

    def get(self, key: str) -> Any:
        return {"source": self.source, "flags": self.flags, "global": self.is_global}.get(key, _METHODS.get(key))


def groups_of(match: Any) -> list[Any]:
    return [match[0], *match.groups()]


def as_regex(value: Any, flags: Any = None) -> RegExp:
    if type(value) is RegExp:
        return value if flags is None else RegExp(value.source, to_string(flags))
    return RegExp(to_string(value), to_string(flags or ""))


def _exec(regex: RegExp, text: Any) -> list[Any] | Null:
    if regex.is_global:
        raise PatternError("exec does not step through the matches here: use matchAll")
    return regex.first(text)


_METHODS = natives({"exec": _exec, "test": lambda regex, text: regex.first(text) is not NULL}, this=(RegExp,))
