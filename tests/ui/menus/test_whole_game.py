"""From the first run to a stored score and its replay: a real window, real keys, real sound and real processes."""

import contextlib
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from livebeat import folders
from livebeat.storage.scores import Scores
from livebeat.ui.app import App
from livebeat.ui.loop import run_loop
from livebeat.ui.menus.title import first_scene
from tests.waiting import wait_until

pytestmark = pytest.mark.realtime

SONG = '// @title Zigzag Quux\n// @cycles 2\n// @beats 4\nsetcps(1)\nnote("c4 e4 g4 b4 c5 b4 g4 e4").s("sine")'


def xdotool(*arguments):
    subprocess.run(["xdotool", *arguments], check=True)


def play_as_a_newcomer(app):
    def on(name):
        """The top scene, if it is this one."""
        return next((scene for scene in app.scenes[-1:] if type(scene).__name__ == f"{name}Scene"), None)

    def press(*keys, to_reach):
        xdotool("key", *keys)
        return wait_until(lambda: on(to_reach))

    def see_the_level_out(keys):
        if (scene := on("Play")) and (card := scene.pause_card) and not scene.play.setup.watching:
            xdotool("key", "Escape")  # a loaded machine stalled the game, which then pauses
            wait_until(lambda: scene.pause_card is not card)
        elif keys:
            xdotool("key", *keys)
        return on("Results")

    welcome = wait_until(lambda: on("Welcome"))
    xdotool("mousemove", "5", "5")
    wait_until(lambda: xdotool("key", "d", "f", "j", "k") or len(welcome.tried) == 4)
    press("Return", "Down", "Return", to_reach="Title")
    select = press("Return", to_reach="SongSelect")
    wait_until(lambda: select.audition)
    xdotool("type", "zigzag")
    wait_until(lambda: select.songs.query == "zigzag" and select.audition and select.audition.ready)
    press("Left", "Return", to_reach="Play")
    played = wait_until(lambda: see_the_level_out("dfjk")).result
    press("Escape", to_reach="SongSelect")
    title = press("Escape", "Escape", to_reach="Title")
    press(*["Down"] * [item.label for item in title.menu.items].index("Replays"), "Return", to_reach="Replays")
    press("Return", to_reach="Play")
    return played, wait_until(lambda: see_the_level_out("")).result


@pytest.mark.usefixtures("display", "speakers")
def test_a_first_play_is_stored_and_its_replay_judges_the_same():
    folders.songs().mkdir(parents=True)
    (folders.songs() / "zigzag.strudel").write_text(SONG)
    with contextlib.closing(App()) as app, ThreadPoolExecutor(1) as thread:
        player = thread.submit(play_as_a_newcomer, app)
        player.add_done_callback(lambda _: setattr(app.window, "closing", True))
        run_loop(app, first_scene)
    played, watched = player.result()
    (stored,) = Scores(pytest.fail).bests().values()
    assert (stored.title, stored.difficulty) == ("Zigzag Quux", "expert")
    assert (stored.points, stored.accuracy) == (played.points, played.accuracy)
    assert played.points > 0 and watched == played
