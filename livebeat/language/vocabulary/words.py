"""The whole vocabulary: importing this declares every word."""

from importlib import import_module
from pkgutil import iter_modules

from livebeat.language import vocabulary
from livebeat.language.vocabulary.objects import MISSING, member
from livebeat.language.vocabulary.registry import GLOBALS, METHODS, WORDS

__all__ = ["GLOBALS", "METHODS", "MISSING", "UNSUPPORTED", "WORDS", "member"]

# Strudel's words that livebeat does not have, and why.
UNSUPPORTED = {
    name: reason
    for names, reason in {
        "K worklet compileKabel": "it runs a song's own signal-processing code, and a song runs no code here",
        "drawLine": "it prints a pattern to the browser's console; use `livebeat events`",
        "getTime getCps getPattern getIsStarted": "a level cannot depend on the state of the player",
        "xen tune tuning edo": "microtonal scales are not supported",
        "mondo tidal": "only JavaScript and mini-notation are read",
        "gamepad enableMotion": "a level cannot depend on other input devices",
        "simple complex voicingRegistry voicingAlias": "the voicing dictionaries can be used by name, but not read",
        "rescale moveXY zoomIn": "it moves the shapes of Strudel's `animate`, which is not drawn here",
        "appWhole bindWhole polyBind withQuerySpanMaybe withLoc": "it is internal to Strudel's patterns",
        "sol2note isNoteWithOctave getPlayableNoteValue": "it is one of Strudel's internal helpers",
    }.items()
    for name in names.split()
}

for _module in iter_modules(vocabulary.__path__):
    import_module(f"{vocabulary.__name__}.{_module.name}")
