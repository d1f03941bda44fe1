"""The real game on a virtual display and a virtual sound card, for the benchmarks of the window."""

import contextlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from unittest import mock

import numpy as np

from livebeat.chart.notes import Difficulty
from livebeat.language.source import Source
from livebeat.stage.play import Setup
from livebeat.ui.app import App
from livebeat.ui.input import Event
from livebeat.ui.launch import run
from livebeat.ui.loading import LoadingScene
from livebeat.ui.play import PlayScene
from livebeat.ui.scene import Scene
from tests.machine import Speakers, sound_server, virtual_display

BUSY_SONG = """// @title Rush Hour
setcpm(170 / 4)
drums: s("bd*4, [~ sd]*2, hh*16").gain("[.8 .5]*8")
bass: note("<[a1 a2]*4 [f1 f2]*4 [c2 c3]*4 [g1 g2]*4>").s("sawtooth").lpf(700).decay(.12).sustain(0)
lead: n("<[0 2 4 7]*4 [5@2 [4 2 4 7] [9 7 4 2]] [2 4 7 9]*4 [6@3 [4 3 2 1]]>").scale("A4:minor").s("square").gain(.5)
pad: note("<[a3,c4,e4] [f3,a3,c4] [g3,c4,e4] [g3,b3,d4]>").s("triangle").gain(.4).room(.4)
"""
_DESKTOP = (2400, 1350)  # on which the window opens at 1920x1080


@contextlib.contextmanager
def machine() -> Iterator[Speakers]:
    """A display, a sound server and empty user folders, all named in the environment."""
    with virtual_display(*_DESKTOP) as display, sound_server() as speakers, tempfile.TemporaryDirectory() as home:
        names = {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "LIVEBEAT_HOME": home}
        with mock.patch.dict(os.environ, speakers.env | names):
            yield speakers


def play(
    source: Source,
    scene_for: Callable[[App, Setup], PlayScene],
    lanes: int = 4,
    cycles: float = 16,
    mode: str = "lanes",
) -> None:
    """Runs a scene on the song's expert chart until it quits."""

    def loading(app: App) -> LoadingScene:
        level = app.studio.load(source, cycles, lanes, mode=mode)
        return LoadingScene(app, source.name, level, lambda level: scene_for(app, Setup(level, Difficulty.EXPERT)))

    run(loading)


def drive(steps: Callable[..., object], *arguments: object) -> None:
    """Opens the game for `steps(app, *arguments)`, which draws its own frames."""

    class Driver(Scene):
        def enter(self) -> None:
            steps(self.app, *arguments)
            self.app.quit()

    run(Driver)


def frame(app: App, *events: Event) -> tuple[float, float]:
    """Draws a frame at the display's pace. Returns its wall and its processor time in ms."""
    began, processor = time.perf_counter(), time.thread_time()
    for event in events:
        app.handle(event)
    canvas = app.frame(began)
    took = (time.perf_counter() - began) * 1000, (time.thread_time() - processor) * 1000
    app.window.show(canvas.surface)
    time.sleep(max(0, began + app.window.frame_seconds - time.perf_counter()))
    return took


def percentiles(milliseconds: object) -> str:
    return "p50 {:.2f} ms, p99 {:.2f} ms, worst {:.2f} ms".format(*np.percentile(milliseconds, (50, 99, 100)))
