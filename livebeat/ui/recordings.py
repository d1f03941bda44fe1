"""Turning a play into what is stored, and that back into a level to watch."""

from dataclasses import asdict, replace
from fractions import Fraction

from livebeat.schedule.grid import Grid
from livebeat.stage.level import Level
from livebeat.stage.play import Play, Practice, Setup
from livebeat.storage.scores import PlayKind, Recording, Scores


def kind_of(play: Play) -> PlayKind:
    if play.setup.autoplay:
        return PlayKind.AUTOPLAY
    if play.setup.is_practice:
        return PlayKind.PRACTICE
    if play.failed:
        return PlayKind.QUIT if play.gave_up else PlayKind.FAILED
    return PlayKind.SCORED


def recording_of(play: Play) -> Recording:
    setup, level = play.setup, play.level
    practice = asdict(replace(setup.practice, loop=False)) if setup.practice else None
    options = {
        "cycles": level.cycles,
        "length": str(level.schedule.cycles),
        "grid": tuple(map(str, level.schedule.grid)),
        "tracks": level.tracks,
        "practice": practice,
        "speed": setup.speed,
        "phrases": play.chart.phrases,
        "out_of_life": play.out_of_life,
        "course": play.course.kept,
    }
    return Recording(level.source, play.chart, setup.mode, play.replay, play.judged_until, options)


def store(scores: Scores, play: Play) -> bool:
    """Keeps a play, unless it was itself a replay. Returns whether it is safe on the disk."""
    return bool(play.setup.watching) or scores.add(recording_of(play), play.result(), kind_of(play))


def cycles_to_watch(recording: Recording) -> Fraction | None:
    """How much of the song was played; None for its own length."""
    cycles = recording.options.get("length", recording.options["cycles"])
    return None if cycles is None else Fraction(str(cycles))


def setup_to_watch(recording: Recording, level: Level) -> Setup:
    """`level` is loaded from the recording's source; the chart and the grid become those that were played."""
    options = recording.options
    beats_per_cycle, beats_per_bar = options.get("grid", level.schedule.grid)
    schedule = replace(level.schedule, grid=Grid(Fraction(beats_per_cycle), int(beats_per_bar)))
    chart = recording.chart._replace(phrases=tuple(map(tuple, options["phrases"])))
    return Setup(
        replace(level, schedule=schedule, cycles=options["cycles"], charts=level.charts | {chart.difficulty: chart}),
        chart.difficulty,
        options["speed"],
        Practice(**options["practice"]) if options["practice"] else None,
        watching=recording.replay,
        watch_until=recording.judged_until if options["out_of_life"] else None,
        given=options["course"],
    )
