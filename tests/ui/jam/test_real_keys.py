"""The jam in a real window, with real keys, real sound and real processes."""

import contextlib
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import soundfile

from livebeat import folders
from livebeat.language.source import Source
from livebeat.storage import autosave
from livebeat.ui.app import App
from livebeat.ui.jam.scene import JamScene
from livebeat.ui.loop import run_loop
from tests.machine import require, running
from tests.waiting import wait_until

pytestmark = [pytest.mark.realtime, pytest.mark.usefixtures("display", "speakers")]

TYPED = 'lead: note("<[c4 e4] [g4 ~]>*4").s("sawtooth").gain(slider(0.5)) // größer @'


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)


def jam_on_a_german_keyboard(app):
    scene = wait_until(lambda: app.scenes and app.scenes[-1])
    jam, session, editor = scene.jam, scene.session, scene.session.editor
    xdotool("mousemove", 5, 5)
    wait_until(lambda: jam.running and app.frame_ms)

    xdotool("key", "ctrl+a")
    xdotool("type", TYPED[: TYPED.index("ooth")])  # its brackets need AltGr
    xdotool("key", "Tab")
    xdotool("type", TYPED[TYPED.index('").gain') :])
    xdotool("key", "ctrl+Return")
    wait_until(lambda: jam.tracks == ("lead",))
    assert editor.text == TYPED

    xdotool("key", "shift+Home", "ctrl+c", "End", "Return", "ctrl+v")
    wait_until(lambda: editor.text == f"{TYPED}\n{TYPED}")
    xdotool("keydown", "BackSpace")
    wait_until(lambda: len(editor.text) < 2 * len(TYPED) - 2)
    xdotool("keyup", "BackSpace", "key", "ctrl+z", "ctrl+z", "ctrl+z")
    wait_until(lambda: editor.text == TYPED)

    rail = wait_until(lambda: scene.view.rails.get(0))
    xdotool(
        "mousemove", *map(round, rail.center), "mousedown", 1, "mousemove", round(rail.right + 40), 300, "mouseup", 1
    )
    wait_until(lambda: "slider(1)" in session.outline.text)

    xdotool("key", "F2")
    wait_until(lambda: xdotool("key", "d", "f", "j", "k") or scene.players.score.points)
    xdotool("key", "F2", "ctrl+1", "ctrl+s", "ctrl+period")
    wait_until(lambda: not jam.running)
    xdotool("key", "Escape", "Return")
    wait_until(lambda: not app.scenes)


def test_typing_sliding_playing_and_saving():
    require("setxkbmap")
    xdotool("key", "shift")  # the first key through XTEST would put the layout back
    subprocess.run(["setxkbmap", "de"], check=True)
    with contextlib.closing(App()) as app, ThreadPoolExecutor(1) as thread:
        jammer = thread.submit(jam_on_a_german_keyboard, app)
        jammer.add_done_callback(lambda _: setattr(app.window, "closing", True))
        run_loop(app, lambda app: JamScene(app, Source('s("sine")')))
    jammer.result()
    assert [path.read_text(encoding="utf-8") for path in folders.songs().iterdir()] == ["_" + TYPED.replace("0.5", "1")]


def test_the_command_takes_up_a_save_and_its_recording_outlives_ctrl_c(tmp_path):
    song, take = tmp_path / "song.strudel", tmp_path / "take.wav"
    song.write_text("silence")
    command = sys.executable, "-m", "livebeat", "jam", song, "--record", take

    def autosaved():
        return [path.read_text() for path in autosave.folder().glob("*.open.strudel")]

    def peak():
        with contextlib.suppress(soundfile.LibsndfileError):
            return np.abs(soundfile.read(take)[0]).max(initial=0)

    with running(*command, start_new_session=True, stderr=subprocess.PIPE, text=True) as game:
        wait_until(autosaved)
        song.write_text('note("a4*8").s("sine")')
        wait_until(lambda: autosaved() == [song.read_text()] and (peak() or 0) > 0.05)
        os.killpg(game.pid, signal.SIGINT)
        assert "Traceback" not in game.communicate(timeout=60)[1]
    assert peak() > 0.05
    assert not autosaved()
