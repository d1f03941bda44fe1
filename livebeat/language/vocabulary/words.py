"""The whole vocabulary: importing this declares every word."""

from importlib import import_module
from pkgutil import iter_modules

from livebeat.language import vocabulary
from livebeat.language.vocabulary.objects import MISSING, member
from livebeat.language.vocabulary.registry import GLOBALS, METHODS, WORDS

__all__ = ["GLOBALS", "METHODS", "MISSING", "WORDS", "member"]

for _module in iter_modules(vocabulary.__path__):
    import_module(f"{vocabulary.__name__}.{_module.name}")
