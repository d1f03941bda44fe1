"""The two threads of the game: the main one serves the window while the other draws, paced to the display."""

import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from livebeat.ui.app import App
from livebeat.ui.scene import Scene

_SWITCH_SECONDS = 0.00025  # the longest that drawing may keep the interpreter from the thread that stamps input
_LISTENING_SECONDS = 0.003  # input that comes this close to a frame is left to it


def _draw_frames(app: App, first_scene: Callable[[App], Scene]) -> None:
    window = app.window
    due = time.perf_counter()
    try:
        app.push(first_scene(app))
        while not window.closing and app.scenes:
            window.show(app.frame(time.perf_counter()).surface)
            due = max(due + window.frame_seconds, time.perf_counter())
            while (now := time.perf_counter()) < due - _LISTENING_SECONDS:
                app.listen(now)
                time.sleep(_LISTENING_SECONDS / 2)
            time.sleep(max(0.0, due - time.perf_counter()))
    finally:
        app.quit()


def run_loop(app: App, first_scene: Callable[[App], Scene]) -> None:
    """Returns when the window is closed or the last scene has left. What a scene raises is raised here."""
    interrupted = False

    def interrupt(*_: object) -> None:
        """Raising at just any moment could leave the other thread waiting for this one for ever."""
        nonlocal interrupted
        interrupted = app.window.closing = True

    usual_seconds, usual_handler = sys.getswitchinterval(), signal.signal(signal.SIGINT, interrupt)
    sys.setswitchinterval(_SWITCH_SECONDS)
    with ThreadPoolExecutor(1, "draw") as thread:
        drawing = thread.submit(_draw_frames, app, first_scene)
        try:
            while not drawing.done():
                app.window.step()
        finally:
            app.window.closing = True
            sys.setswitchinterval(usual_seconds)
            signal.signal(signal.SIGINT, usual_handler)
    if interrupted:
        raise KeyboardInterrupt
    drawing.result()
