import multiprocessing
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from livebeat import folders
from livebeat.chart.notes import Chart, Difficulty, Note, identity_of
from livebeat.language.source import Source
from livebeat.rules.lanes import LaneRules
from livebeat.rules.replay import Replay
from livebeat.rules.result import Result
from livebeat.storage.scores import PlayKind, Recording, Scores

SONG = Source('// @title x"); DROP TABLE plays; --\ns("bd*4")', "a.strudel", Path("a.strudel").absolute())


def judged(recording):
    rules = LaneRules(recording.chart.notes)
    recording.replay.judge(rules, recording.judged_until)
    return Result.of(rules.score)


def play(scores, late=0, kind=PlayKind.SCORED, source=SONG, count=12, mode="lanes"):
    notes = tuple(Note(i * 24_000, i * 24_000 + 20_000 if i % 3 else None, i % 4, "$", i) for i in range(count))
    chart = Chart(notes, 4, Difficulty.HARD, 2.5, identity_of(notes, 4))
    inputs = [each._replace(sample=each.sample + late) for each in LaneRules(notes).solution(0, 10**7)]
    recording = Recording(source, chart, mode, Replay.of(inputs), 10**7, {"cycles": 4})
    return scores.add(recording, judged(recording), kind), recording


def open_scores():
    messages = []
    return Scores(messages.append), messages


def database():
    folders.data().mkdir(exist_ok=True)
    return folders.data() / "scores.sqlite"


def test_a_replay_comes_back_whole_and_judges_to_its_score():
    written, recording = play(open_scores()[0], late=2500)
    scores, messages = open_scores()
    (summary,) = scores.plays()
    stored = scores.recording(summary)
    assert written and not messages
    assert stored._replace(replay=None) == recording._replace(replay=None)
    assert 0 < judged(stored).points == summary.points and judged(stored).accuracy == summary.accuracy < 1
    assert summary.title == 'x"); DROP TABLE plays; --'


def test_the_best_is_the_highest_scored_play_of_a_chart_and_mode():
    scores, _ = open_scores()
    for late in (4000, 2000, 3000):
        play(scores, late)
    for kind in (PlayKind.AUTOPLAY, PlayKind.PRACTICE, PlayKind.FAILED):
        play(scores, 0, kind)
    identity = play(scores, 5000, mode="deck")[1].chart.identity
    assert {key: best.id for key, best in scores.bests().items()} == {(identity, "lanes"): 2, (identity, "deck"): 7}
    assert len(scores.plays()) == 7


def test_an_edited_song_starts_afresh_and_its_old_plays_remain():
    scores, _ = open_scores()
    old = play(scores)[1]
    edited = Source('s("bd*8")', SONG.name, SONG.path)
    new = play(scores, late=4000, source=edited, count=20)[1]
    play(scores, source=Source('s("hh")'), count=5)
    assert scores.bests()[new.chart.identity, "lanes"].id == 2
    assert [scores.recording(each).source for each in scores.plays(edited)] == [edited, SONG]
    assert [each.id for each in scores.plays(Source("// moved"), [old.chart.identity])] == [1]


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 99, lambda data: data[:5000]])
def test_a_damaged_database_is_set_aside(damage):
    play(open_scores()[0])
    damaged = damage(database().read_bytes())
    database().write_bytes(damaged)
    scores, messages = open_scores()
    assert play(scores)[0] and len(scores.plays()) == 1
    assert (folders.data() / "scores.damaged.sqlite").read_bytes() == damaged
    assert len(messages) == 1 and "scores.damaged.sqlite" in messages[0]


def test_a_damaged_replay_gets_a_message():
    scores, messages = open_scores()
    play(scores)
    with closing(sqlite3.connect(database())) as connection, connection:
        connection.execute("UPDATE replays SET inputs = substr(inputs, 1, 20)")
    assert scores.recording(scores.plays()[0]) is None
    assert messages == ["This replay cannot be read."]


def test_a_newer_database_is_left_untouched():
    with closing(sqlite3.connect(database())) as connection:
        connection.execute("PRAGMA user_version = 2")
    before = database().read_bytes()
    scores, messages = open_scores()
    assert not play(scores)[0] and scores.bests() == {}
    assert database().read_bytes() == before
    assert len(messages) == 1 and "newer livebeat" in messages[0]


@pytest.mark.parametrize(("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = 1", "readonly")])
def test_a_play_that_the_disk_refuses_is_written_later(monkeypatch, pragma, cause):
    def limited(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    scores, messages = open_scores()
    play(scores)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", limited)
        assert not play(scores, count=4000)[0]
        assert len(scores.plays()) == 1
    assert cause in messages[0]
    scores.close()
    assert len(scores.plays()) == 2


def keep_playing(written):
    scores = Scores(print)
    while True:
        if play(scores)[0]:
            written.release()


def test_two_games_killed_while_saving_lose_no_finished_play():
    context = multiprocessing.get_context("spawn")
    written = context.Semaphore(0)
    games = [context.Process(target=keep_playing, args=(written,), daemon=True) for _ in range(2)]
    for game in games:
        game.start()
    confirmed = sum(written.acquire(timeout=60) for _ in range(20))
    for game in games:
        game.kill()
        game.join()
    scores, messages = open_scores()
    plays = scores.plays()
    assert len(plays) >= confirmed == 20 and not messages
    assert all(judged(scores.recording(each)).points == each.points for each in plays)
