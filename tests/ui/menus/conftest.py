"""The whole app on a clock that the test turns, with no display, no sound and no other process."""

import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pygame
import pytest

from livebeat import folders
from livebeat.audio.output import AudioOutput, State
from livebeat.schedule.cue import RATE
from livebeat.ui.app import App
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.menus.title import first_scene
from tests.waiting import wait_until

TRACKS = """setcps(1)
lead: note("c4 e4 g4 b4 c5 b4 g4 e4").s("sine").clip(.3)
bass: note("c2 g2").s("sine").clip(.2)
"""


class ThreadWorker(ThreadPoolExecutor):
    def __init__(self, **_):
        super().__init__(1)

    def close(self):
        self.shutdown(cancel_futures=True)


class Game:
    def __init__(self, monkeypatch):
        self.now, self.origin = 1000.0, (0.0, 0, 1.0)
        self.output = Mock(AudioOutput, state=State.PLAYING, latency_ms=20, device="Buds", devices=("Buds", "Desk"))
        self.output.start = lambda sample, speed=1.0, cues=(): setattr(self, "origin", (self.now, sample, speed))
        self.output.position = lambda wall: self.origin[1] + (wall - self.origin[0]) * RATE * self.origin[2]
        self.opened_outputs = []
        monkeypatch.setattr("livebeat.stage.studio.AudioOutput", self._open_output)
        monkeypatch.setattr("livebeat.stage.studio.Worker", ThreadWorker)
        monkeypatch.setattr("livebeat.stage.studio._warm_up", time.time)
        self.app = App()
        self.app.window.size = (320, 180)
        self.settings = self.app.settings

    def _open_output(self, *arguments):
        self.opened_outputs.append(arguments)
        return self.output

    @property
    def scene(self):
        return self.app.scenes[-1]

    @property
    def scene_name(self):
        return type(self.scene).__name__.removesuffix("Scene")

    def write_song(self, name, code=TRACKS, cycles=2):
        folders.songs().mkdir(parents=True, exist_ok=True)
        path = folders.songs() / f"{name}.strudel"
        path.write_text(f"// @title {name.title()}\n// @cycles {cycles}\n// @beats 2\n{code}", encoding="utf-8")
        return path

    def open(self, introduced=True):
        self.settings.introduced = introduced
        self.app.push(first_scene(self.app))
        self.wait()

    def wait(self, seconds=0.01):
        end = self.now + seconds
        while self.now < end:
            self.now = min(self.now + 0.5, end)
            self.app.frame(self.now)

    def until(self, condition, step_seconds=0.02):
        return wait_until(lambda: self.wait(step_seconds) or condition())

    def send(self, kind, **attributes):
        self.app.handle(Event(kind, self.now, **attributes))

    def do(self, *actions):
        for action in actions:
            self.send(Kind.KEY, action=Action[action.upper()])
            self.wait()

    def key(self, key=1, scancode=0, mod=0):
        for down in (True, False):
            self.send(Kind.KEY, key=key, scancode=scancode, mod=mod, down=down)
        self.wait()

    def choose(self, menu, label, action="confirm"):
        menu.index = [item.label for item in menu.items].index(label)
        self.do(action)

    def click(self, x, y):
        for down in (True, False):
            self.send(Kind.CLICK, pos=(x, y), down=down)
        self.wait()

    def paste(self, text):
        self.app.paste = lambda: text
        self.key(pygame.K_v, mod=pygame.KMOD_LCTRL)

    def play_out(self, late_ms=0, notes=None):
        self.press_notes(late_ms, notes)
        return self.results()

    def press_notes(self, late_ms=0, notes=None):
        """Plays the level that is opening, or its first notes."""
        self.until(lambda: self.scene_name == "Play")
        play = self.scene.play
        for each in play.rules.solution(0, 10**9)[: notes and 2 * notes]:
            due = self.origin[0] + (each.sample - self.origin[1]) / RATE / self.origin[2]
            due += (self.output.latency_ms + late_ms) / 1000
            self.wait(due - self.now)
            self.send(Kind.KEY, scancode=self.settings.keys[play.chart.lanes][each.key], down=each.down)
        return play

    def results(self):
        self.until(lambda: self.scene_name == "Play")
        self.until(lambda: self.scene_name == "Results", 0.4)
        return self.scene


@pytest.fixture
def game(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(folders, "PATTERNS", tmp_path / "no songs")
    game = Game(monkeypatch)
    yield game
    game.app.quit()
    game.app.close()


@pytest.fixture
def select(game):
    """Opens song select on the songs written so far, with the first of them loaded."""

    def open_select():
        game.open()
        game.do("confirm")
        game.until(lambda: (audition := game.scene.audition) and (audition.ready or audition.error))
        game.until(lambda: all(row.heading.digest for row in game.scene.songs.menu.items))
        return game.scene

    return open_select
