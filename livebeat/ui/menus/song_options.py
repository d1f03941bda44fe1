"""How a song is to be played: the options of song select."""

import threading
import webbrowser
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from livebeat import folders
from livebeat.chart.notes import Difficulty
from livebeat.stage.level import Level
from livebeat.stage.modes import MODES, SONG_MODES, Option
from livebeat.stage.play import Setup
from livebeat.storage.settings import DEFAULT_KEYS
from livebeat.ui import theme
from livebeat.ui.app import App
from livebeat.ui.canvas import Canvas
from livebeat.ui.menu import Button, Choice, Item, Menu, Slider, stepped
from livebeat.ui.menus.audition import Audition
from livebeat.ui.menus.labels import counted
from livebeat.ui.menus.replays import ReplaysScene
from livebeat.ui.play import PlayScene
from livebeat.ui.practice import SPEEDS, PracticeScene
from livebeat.ui.scene import Scene

Opener = Callable[[Setup], Scene]


class SongOptions:
    """The choices last from song to song, and their menu is for one."""

    def __init__(self, app: App, open_when_loaded: Callable[[Opener], None]) -> None:
        self.menu: Menu | None = None
        self._app, self._settings = app, app.settings
        self._open = open_when_loaded
        self._speed = 1.0
        if app.settings.mode not in SONG_MODES:
            app.settings.mode = SONG_MODES[0]

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(self._settings.difficulty)

    @property
    def speed(self) -> float:
        return self._speed if Option.SPEED in MODES[self._settings.mode].options else 1.0

    def choose_difficulty(self, difficulty: Difficulty) -> None:
        self._settings.difficulty = difficulty.value
        self._app.tick()

    def step_difficulty(self, steps: int = 1) -> None:
        self.choose_difficulty(stepped(Difficulty, self.difficulty, steps))

    def setup(self, level: Level) -> Setup:
        return Setup(level, self.difficulty, self.speed)

    def summary(self, audition: Audition) -> list[str]:
        keys = [counted(level.charts[self.difficulty].lanes, "key")] if (level := audition.ready) else []
        speed = [f"{self.speed:.0%} speed"] if self.speed != 1 else []
        return [MODES[self._settings.mode].title, *keys, *speed, *audition.tracks]

    def show(self, audition: Audition, keep: Callable[[], object] | None) -> None:
        """`keep` is for a song that is not in the library."""
        self.menu = Menu(self._items(audition, keep), 41, self._app.tick)

    def hide(self) -> None:
        self.menu = None

    def draw(self, canvas: Canvas, card: FRect, now: float) -> None:
        if self.menu:
            self.menu.draw(canvas, FRect(card.left + 20, card.top + 18, card.width - 40, 328), now)
            words = MODES[self._settings.mode].description
            canvas.text(words, (card.left + 40, card.bottom - 28), 14, theme.FAINT, anchor="midleft", max_width=660)

    def _items(self, audition: Audition, keep: Callable[[], object] | None) -> list[Item]:
        settings = self._settings

        def choose_lanes(lanes: int) -> None:
            settings.lanes = lanes
            audition.choose(lanes, audition.tracks, settings.mode)

        def choose_mode(mode: str) -> None:
            settings.mode = mode
            audition.choose(audition.lanes, audition.tracks if Option.PART in MODES[mode].options else (), mode)
            if self.menu:
                self.menu.items = self._items(audition, keep)

        speed = lambda: self._speed, partial(setattr, self, "_speed")
        tracks = lambda: audition.tracks, lambda tracks: audition.choose(audition.lanes, tracks, settings.mode)
        practise = partial(self._open, partial(PracticeScene, self._app))
        optional: dict[Option, Item] = {
            Option.KEYS: Choice("Keys", tuple(DEFAULT_KEYS), lambda: settings.lanes, choose_lanes),
            Option.PART: Choice("Part to play", audition.parts, *tracks, lambda part: part[0] if part else "Automatic"),
            Option.SPEED: Slider("Speed", *SPEEDS, 0.05, *speed, "{:.0%}".format),
            Option.PRACTICE: Button("Practice", practise, "loop a section, slowed down"),
        }
        return [
            Choice("Mode", SONG_MODES, lambda: settings.mode, choose_mode, lambda name: MODES[name].title),
            *(item for option, item in optional.items() if option in MODES[settings.mode].options),
            Button("Autoplay", partial(self._open, self._autoplay), "watch a flawless play"),
            Button("Replays", partial(self._open, self._replays), "your past plays of this song"),
            *([Button("Keep this song", keep, "in your song folder")] if keep else []),
            Button("Open the song folder", _show_song_folder),
        ]

    def _autoplay(self, setup: Setup) -> Scene:
        return PlayScene(self._app, replace(setup, autoplay=True))

    def _replays(self, setup: Setup) -> Scene:
        identities = (chart.identity for chart in setup.level.charts.values())
        return ReplaysScene(self._app, self._app.scores.plays(setup.level.source, identities))


def _show_song_folder() -> None:
    """On a thread of its own, since opening may wait for the program that it starts."""
    threading.Thread(target=webbrowser.open, args=[folders.songs().absolute().as_uri()], daemon=True).start()
