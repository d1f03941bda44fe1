"""Words that draw, or drive something outside the song. They are accepted, and change no event."""

from typing import Any

from livebeat.language.javascript.values import Function, HostObject
from livebeat.language.vocabulary.registry import GLOBALS, Topic
from livebeat.language.vocabulary.song import current_realm
from livebeat.pattern.core import Pattern, reify

_HYDRA_GLOBALS = """osc noise shape voronoi gradient solid src render setResolution setFunction a o0 o1 o2 o3
    s0 s1 s2 s3 mouse width height innerWidth innerHeight"""
_HYDRA_ARRAY_METHODS = ("fast", "smooth", "ease", "offset", "fit")
_PAGE_OBJECTS = ("console", "document", "navigator", "localStorage")
_PAGE_FUNCTIONS = """setTimeout setInterval requestAnimationFrame clearTimeout clearInterval cancelAnimationFrame
    addEventListener removeEventListener postMessage alert"""

topic = Topic("Accepted, with no effect")


class _Inert(HostObject):
    """Takes any call and has any property."""

    def __call__(self, *arguments: Any) -> _Inert:
        return self

    def get(self, key: str) -> Any:
        return self

    def set(self, key: str, value: Any) -> None:
        pass


_INERT = _Inert()
_NOTHING = Function(lambda this, arguments: None)
PAGE_GLOBALS = dict.fromkeys(_PAGE_OBJECTS, _INERT) | dict.fromkeys(_PAGE_FUNCTIONS.split(), _NOTHING)


def _unchanged(pattern: Any, *_: Any) -> Any:
    return pattern


def _init_hydra(*_: Any) -> None:
    realm = current_realm()
    realm.globals.update(dict.fromkeys(_HYDRA_GLOBALS.split(), _INERT))
    realm.get(realm.find_global("Array"), "prototype").update(
        dict.fromkeys(_HYDRA_ARRAY_METHODS, Function(lambda this, arguments: this))
    )


for _names, _description in {
    "pianoroll _pianoroll punchcard _punchcard wordfall": "Draws the events as a piano roll on strudel.cc.",
    "scope _scope tscope": "Draws the waveform on strudel.cc.",
    "spectrum _spectrum fscope": "Draws the spectrum on strudel.cc.",
    "spiral _spiral": "Draws the events along a spiral on strudel.cc.",
    "pitchwheel _pitchwheel": "Draws the pitches around a circle on strudel.cc.",
    "draw onPaint animate": "Draws with a function of the song's own on strudel.cc.",
    "log logValues": "Prints the events to the browser's console on strudel.cc. Use `livebeat events`.",
    "onTrigger onTriggerTime": "Calls a function of the song's own as each event sounds on strudel.cc.",
    "midi osc serial mqtt": "Sends the events to another program on strudel.cc. Here they sound as usual.",
    "csound csoundm soundfont dough supradough speak": "Picks another sound engine on strudel.cc.",
}.items():
    topic.plain_method(_names, "...options", _unchanged, _description, f's("bd sd").{_names.split()[0]}()')
GLOBALS["pianoroll"] = lambda first=None, *_: first if type(first) is Pattern else _unchanged
GLOBALS["osc"] = GLOBALS["pitchwheel"] = lambda pattern=None, *_: reify(pattern)

for _name, _setting in {"theme": "'dracula'", "fontFamily": "'monospace'", "fontSize": "18"}.items():
    topic.method(_name, "setting", _unchanged, "Styles the editor on strudel.cc.", f's("bd sd").{_name}({_setting})')

for _names, _description in {
    "setDefault setDefaultValue setDefaultValues setVersionDefaults": "Changes the defaults of strudel.cc's sounds.",
    "setMaxPolyphony": "Limits the voices of strudel.cc.",
    "initAudio initAudioOnFirstClick": "Starts a browser's sound.",
    "registerSound tables loadSoundfont setSoundfontUrl": "Adds sounds to strudel.cc. Here stand-ins play for them.",
    "loadCsound loadCSound loadcsound loadOrc dough": "Loads instruments for another sound engine on strudel.cc.",
    "midimaps defaultmidimap": "Maps controls to MIDI controllers on strudel.cc.",
    "backgroundImage setTheme logger": "Changes the look of strudel.cc's page, or writes to its log.",
    "clearHydra": "Removes the Hydra visuals on strudel.cc.",
}.items():
    topic.function(_names, "...options", lambda *_: None, _description, f'{_names.split()[0]}()\ns("bd sd")')

topic.function(
    "initHydra",
    "...options",
    _init_hydra,
    "Starts Hydra's visuals on strudel.cc. After it, Hydra's chains are accepted.",
    'await initHydra()\nosc(10).kaleid(4).out()\n$: s("bd sd")',
)
topic.function(
    "H getDrawContext getAudioContext",
    "...options",
    _INERT,
    "Hands a pattern to Hydra, or a browser's canvas or sound to the song. The result takes any call.",
    'await initHydra()\nshape(H("3 4")).out()\n$: s("bd sd")',
)
