"""`livebeat jam`."""

import os
import sys
from pathlib import Path

from livebeat.errors import UserError
from livebeat.language.errors import printable
from livebeat.language.source import Source
from livebeat.ui.app import App
from livebeat.ui.jam.scene import JamScene
from livebeat.ui.launch import run


def jam_in_window(source: Source | None, record: Path | None) -> None:
    """Raises NoDisplayError, and at the end UserError if the recording failed."""
    os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # another editor may have the focus
    apps = []

    def jamming(app: App) -> JamScene:
        apps.append(app)
        if record:
            app.studio.output.record(record)
        return JamScene(app, source, lambda message: print(f"livebeat: {printable(message)}", file=sys.stderr))

    run(jamming)
    if problem := apps[0].studio.output.recording_problem:
        raise UserError(problem)
