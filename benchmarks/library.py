"""Song select with a large library, and the time that a frame of each menu takes at 1920x1080.

Targets: the list is there at once, and a frame's p99 is at most 4 ms.
Usage: python -m benchmarks.library [SONGS]
"""

import sys
import time

import pygame

from benchmarks.game import BUSY_SONG, drive, frame, machine, percentiles
from livebeat import folders
from livebeat.chart.notes import Difficulty
from livebeat.stage.play import Play, Setup
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.menus.calibration import CalibrationScene
from livebeat.ui.menus.replays import ReplaysScene
from livebeat.ui.menus.results import ResultsScene
from livebeat.ui.menus.settings import SettingsScene
from livebeat.ui.menus.song_select import SongSelectScene
from livebeat.ui.menus.title import TitleScene
from livebeat.ui.menus.welcome import WelcomeScene

FRAMES = 240


def wait(app, name, condition):
    began = time.perf_counter()
    while not condition():
        frame(app)
    print(f"  {name:36}{(time.perf_counter() - began) * 1000:.0f} ms")


def measure(app, name, events=lambda number: ()):
    first, *rest = (frame(app, *events(number)) for number in range(FRAMES))
    wall, processor = zip(*rest, strict=True)
    print(f"  {name:16}{percentiles(wall)}; in processor time {percentiles(processor)}, first {first[1]:.0f} ms")


def typing(number):
    if number % 6:
        return []
    letter = "song 12"[number // 6 % 8 :][:1]
    return [Event(Kind.TEXT, text=letter) if letter else Event(Kind.KEY, key=pygame.K_BACKSPACE, mod=pygame.KMOD_CTRL)]


def open_list(app, count):
    app.push(select := SongSelectScene(app))
    rows = select.songs.menu
    wait(app, "every song is listed after", lambda: len(rows.items) >= count)
    wait(app, "the rows in view have facts after", lambda: all(map(select.songs.facts, rows.items[:9])))
    wait(app, "every title is known after", lambda: all(row.heading.digest for row in rows.items))
    wait(app, "the first song plays after", lambda: app.studio.previewing)
    return select


def every_menu(app, count):
    select = open_list(app, count)
    level = app.studio.previewing.level
    measure(app, "song select")
    measure(app, "scrolling", lambda number: [] if number % 3 else [Event(Kind.KEY, action=Action.DOWN, repeat=True)])
    measure(app, "searching", typing)
    select.songs.search("")
    play = Play(app.studio, Setup(level, Difficulty.EXPERT), app.settings)
    for key_input in play.rules.solution(0, play.end_sample):
        play.rules.feed(key_input)
    play.stop()
    for name, scene in {
        "title": lambda: TitleScene(app),
        "first run": lambda: WelcomeScene(app, TitleScene),
        "settings": lambda: SettingsScene(app),
        "calibration": lambda: CalibrationScene(app),
        "results": lambda: ResultsScene(app, play),
        "replays": lambda: ReplaysScene(app, app.scores.plays() * count),
    }.items():
        app.replace(scene())
        measure(app, name)


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    with machine():
        folders.songs().mkdir(parents=True)
        for number in range(count):
            text = BUSY_SONG.replace("Rush Hour", f"Song {number}").replace("170", str(100 + number % 80))
            (folders.songs() / f"{number:05}.strudel").write_text(text)
        print(f"{count:,} songs, never seen before (each time runs on from the last)")
        drive(open_list, count)
        print("The next time")
        drive(every_menu, count)


if __name__ == "__main__":
    main()
