"""A jam's scene on the real engine, with no display, no sound and no other process."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pygame
import pytest

from livebeat.audio.output import AudioOutput, State
from livebeat.language.source import Source
from livebeat.schedule.cue import RATE
from livebeat.ui.app import App
from livebeat.ui.input import Event, Kind
from livebeat.ui.jam.scene import JamScene
from tests.waiting import wait_until

_MODS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}


class Jammer:
    def __init__(self, monkeypatch, thread):
        self.skipped_seconds, self.origin, self.told = 0.0, (0.0, 0), []
        self.output = Mock(AudioOutput, state=State.PLAYING, latency_ms=0, device=None, is_running=True)
        self.output.recording = self.output.recording_problem = None
        self.output.start = self._start
        self.output.position = lambda wall: self.origin[1] + (wall + self.skipped_seconds - self.origin[0]) * RATE
        self.output.scope = lambda: np.zeros((2048, 2), np.float32)
        # One thread for all, as two songs are never evaluated at once in one process.
        worker = SimpleNamespace(submit=thread.submit, close=lambda: None)
        for module in ("studio", "jam"):
            monkeypatch.setattr(f"livebeat.stage.{module}.Worker", lambda **_: worker)
        monkeypatch.setattr("livebeat.stage.studio.AudioOutput", lambda *_: self.output)
        monkeypatch.setattr("livebeat.stage.studio._warm_up", time.time)
        self.app = App()
        self.app.window.size = (640, 360)

    def _start(self, sample, speed=1.0, cues=()):
        self.origin = time.perf_counter() + self.skipped_seconds, sample

    def open(self, source):
        self.app.push(JamScene(self.app, Source(source) if isinstance(source, str) else source, self.told.append))
        self.settle()
        return self

    scene = property(lambda self: self.app.scenes[-1])
    jam = property(lambda self: self.scene.jam)
    session = property(lambda self: self.scene.session)
    editor = property(lambda self: self.session.editor)

    def frame(self):
        self.app.frame(time.perf_counter())

    def until(self, condition):
        return wait_until(lambda: self.frame() or condition())

    def settle(self):
        self.until(lambda: not self.session.is_evaluating)
        self.until(lambda: not self.jam.running or self.session.outline.text == self.session.played)

    def skip(self, seconds):
        for _ in range(round(seconds * 5)):
            self.skipped_seconds += 0.2
            self.frame()

    def send(self, kind, **details):
        self.app.handle(Event(kind, time.perf_counter(), **details))

    def press(self, *chords):
        for chord in chords:
            *held, name = chord.split("+")
            key = getattr(pygame, f"K_{name if len(name) == 1 else name.upper()}")
            scancode = getattr(pygame, f"KSCAN_{name.upper()}")
            self.send(Kind.KEY, key=key, scancode=scancode, mod=sum(_MODS[each] for each in held))
            self.send(Kind.KEY, key=key, scancode=scancode, down=False)
        self.frame()

    def type(self, text):
        for character in text:
            self.send(Kind.TEXT, text=character)
        self.frame()

    def click(self, pos, drag_to=None):
        self.send(Kind.CLICK, pos=pos)
        if drag_to:
            self.send(Kind.POINT, pos=drag_to)
        self.send(Kind.CLICK, pos=drag_to or pos, down=False)
        self.frame()

    def place_of(self, words):
        return self.scene.view.cell_at(self.editor.text.index(words)).midleft


@pytest.fixture
def jammer(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with ThreadPoolExecutor(1) as thread:
        jammer = Jammer(monkeypatch, thread)
        yield jammer
        jammer.app.quit()
        jammer.app.close()
        thread.shutdown(cancel_futures=True)
