"""The ways into the window. Each raises NoDisplayError where there is no display."""

import contextlib
import json
from collections.abc import Callable
from pathlib import Path

import numpy as np

from livebeat.audio.samples.supply import Wants
from livebeat.chart.notes import Difficulty
from livebeat.errors import UserError
from livebeat.language.source import Source
from livebeat.stage.level import Level
from livebeat.stage.modes import MODES, Option
from livebeat.stage.play import Practice, Setup
from livebeat.storage.files import check_writable
from livebeat.storage.songs import heading_of
from livebeat.ui.app import App
from livebeat.ui.downloads import with_samples
from livebeat.ui.loading import LoadingScene
from livebeat.ui.loop import run_loop
from livebeat.ui.play import PlayScene
from livebeat.ui.recordings import store
from livebeat.ui.scene import Scene


def run(first_scene: Callable[[App], Scene]) -> None:
    """Opens the window on a scene, and returns when the game is over and its processes are gone."""
    with contextlib.closing(App()) as app:
        run_loop(app, first_scene)


def open_game() -> None:
    from livebeat.ui.menus.title import first_scene

    run(first_scene)


def play_song(
    source: Source,
    mode: str = "lanes",
    difficulty: Difficulty = Difficulty.NORMAL,
    cycles: float | None = None,
    autoplay: bool = False,
    report: Path | None = None,
    on_wants: Callable[[Wants], None] | None = None,
    speed: float = 1.0,
    tracks: tuple[str, ...] = (),
) -> None:
    """Raises SongError or WorkerError for a song at fault, and OSError or UserError for a report not written.

    `on_wants` is told of samples that are not downloaded, and the player is then not asked.
    """
    if report:
        check_writable(report)
    reported = False

    def write_report(scene: PlayScene) -> None:
        nonlocal reported
        assert report is not None
        report.write_text(json.dumps(report_of(scene), indent=2) + "\n", encoding="utf-8")
        reported = True
        store(scene.app.scores, scene.play)
        scene.app.quit()

    def loading(app: App) -> Scene:
        def playing(level: Level) -> Scene:
            practice = None if speed == 1 or Option.SPEED in MODES[mode].options else Practice(speed=speed)
            setup = Setup(level, difficulty, speed, practice, autoplay)
            return PlayScene(app, setup, write_report if report else None)

        def loaded(level: Level) -> Scene:
            if on_wants is None:
                return with_samples(app, level, playing)
            on_wants(level.wants)
            return playing(level)

        level = app.studio.load(source, cycles, app.settings.lanes, tracks, mode)
        return LoadingScene(app, heading_of(source).title, level, loaded)

    run(loading)
    if report and not reported:  # or a script would take an older report for this one
        raise UserError(f"the level was left before its end, so {report} was not written")


def report_of(scene: PlayScene) -> dict[str, object]:
    median, worst = np.percentile(scene.frames_ms or [0.0], (50, 99))
    output = scene.app.studio.output
    timing = {"frame_ms": {"p50": float(median), "p99": float(worst)}, "late_cues": output.late_cues}
    return scene.play.result().report() | timing | {"sound": output.state.name.lower()}
