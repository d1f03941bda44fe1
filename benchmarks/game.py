"""The real game on a virtual display and a virtual sound card, for the benchmarks of the window."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterator
from unittest import mock

import numpy as np

from livebeat.chart.notes import Difficulty
from livebeat.language.source import Source
from livebeat.stage.play import Setup
from livebeat.ui.app import App
from livebeat.ui.launch import run
from livebeat.ui.loading import LoadingScene
from livebeat.ui.play import PlayScene
from tests.machine import sound_server, virtual_display

BUSY_SONG = """// @title Rush Hour
setcpm(170 / 4)
drums: s("bd*4, [~ sd]*2, hh*16").gain("[.8 .5]*8")
bass: note("<[a1 a2]*4 [f1 f2]*4 [c2 c3]*4 [g1 g2]*4>").s("sawtooth").lpf(700).decay(.12).sustain(0)
lead: n("<[0 2 4 7]*4 [5@2 [4 2 4 7] [9 7 4 2]] [2 4 7 9]*4 [6@3 [4 3 2 1]]>").scale("A4:minor").s("square").gain(.5)
pad: note("<[a3,c4,e4] [f3,a3,c4] [g3,c4,e4] [g3,b3,d4]>").s("triangle").gain(.4).room(.4)
"""
_DESKTOP = (2400, 1350)  # on which the window opens at 1920x1080


@contextlib.contextmanager
def machine() -> Iterator[None]:
    """A display, a sound server and empty user folders, all named in the environment."""
    with virtual_display(*_DESKTOP) as display, sound_server() as speakers, tempfile.TemporaryDirectory() as home:
        names = {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "LIVEBEAT_HOME": home}
        with mock.patch.dict(os.environ, speakers.env | names):
            yield


def play(source: Source, scene_for: Callable[[App, Setup], PlayScene], lanes: int = 4, cycles: float = 16) -> None:
    """Runs a scene on the song's expert chart until it quits."""

    def loading(app: App) -> LoadingScene:
        level = app.studio.load(source, cycles, lanes)
        return LoadingScene(app, source.name, level, lambda level: scene_for(app, Setup(level, Difficulty.EXPERT)))

    run(loading)


def percentiles(milliseconds: object) -> str:
    return "p50 {:.2f} ms, p99 {:.2f} ms, worst {:.2f} ms".format(*np.percentile(milliseconds, (50, 99, 100)))
