"""The time from Enter in song select until the level is on the display with its clock running, at 1920x1080.

Target: at most 0.5 s.
Usage: python -m benchmarks.level_start [FOLDER]    (without a folder it takes the built-in songs)
"""

import shutil
import sys
import time

from benchmarks.game import drive, frame, machine, percentiles
from livebeat import folders
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.menus.song_select import SongSelectScene
from livebeat.ui.play import PlayScene

MOST_SONGS = 24
TARGET_MS = 500
PREVIEW_FRAMES = 30
ENTER = Event(Kind.KEY, action=Action.CONFIRM)


def is_running(app):
    scene = app.scenes[-1]
    if not isinstance(scene, PlayScene):
        return False
    before = scene.play.sample
    frame(app)
    return scene.play.sample > before


def start_ms(app, select):
    """None for a song that is broken or asks a question first."""
    began = time.perf_counter()
    frame(app, ENTER)
    while not is_running(app):
        if select.audition.error or app.dialog:
            return None
        frame(app)
    return (time.perf_counter() - began) * 1000


def start_songs(app, built_in, previewed):
    app.push(select := SongSelectScene(app))
    while not app.studio.previewing:
        frame(app)
    menu, times = select.songs.menu, []
    rows = [row for row in menu.items if row.song.file.built_in == built_in and row is not menu.selected]
    for row in rows[:: 1 + len(rows) // MOST_SONGS]:
        menu.select([each.place for each in menu.items].index(row.place))
        if previewed:
            frame(app)
            while not (select.audition.ready or select.audition.error):
                frame(app)
            for _ in range(PREVIEW_FRAMES):
                frame(app)
        times += filter(None, [start_ms(app, select)])
        while app.scenes[-1] is not select:
            app.pop()
    in_time = sum(ms <= TARGET_MS for ms in times)
    print(f"{'after a preview' if previewed else 'at once, never loaded'}: {percentiles(times)}")
    print(f"  the first level of the run: {times[0]:.0f} ms; within {TARGET_MS} ms: {in_time} of {len(times)}")


def main(arguments=()):
    with machine():
        for folder in arguments:
            shutil.copytree(folder, folders.songs(), dirs_exist_ok=True)
        for previewed in (False, True):
            drive(start_songs, not arguments, previewed)


if __name__ == "__main__":
    main(sys.argv[1:])
