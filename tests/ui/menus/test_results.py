import pygame
import pytest

from livebeat.ui.input import Action, Kind
from livebeat.ui.menus.graphs import error_histogram
from livebeat.ui.menus.labels import percent
from livebeat.ui.menus.replays import ReplaysScene


@pytest.fixture
def started(game, select):
    game.write_song("a", cycles=4)
    game.settings.difficulty = "expert"
    select()
    game.do("confirm")


def labels(scene):
    return [item.label for item in scene.menu.items]


@pytest.mark.usefixtures("started")
def test_only_a_higher_score_is_a_new_best_and_every_play_is_kept(game):
    bests = []
    for late_ms in (40, 70, 0):
        bests.append(game.play_out(late_ms).is_best)
        game.key(pygame.K_r)
    assert bests == [True, False, True]
    assert len(game.app.scores.plays()) == 3
    assert [best.grade for best in game.app.scores.bests().values()] == ["SS"]


@pytest.mark.usefixtures("started")
def test_the_offset_is_corrected_once_from_the_play(game):
    results = game.play_out(late_ms=60)
    game.choose(results.menu, "Correct the offset")
    assert game.settings.offsets["Buds"].audio_ms == pytest.approx(60, abs=0.2)
    assert "Correct the offset" not in labels(results)
    game.choose(results.menu, "Retry")
    again = game.play_out(late_ms=60)
    assert again.result.grade == "SS" and "Correct the offset" not in labels(again)


@pytest.mark.usefixtures("started")
@pytest.mark.parametrize("no_fail", [True, False])
def test_a_stored_replay_judges_the_same_after_its_song_is_rewritten(game, no_fail):
    game.settings.no_fail = no_fail
    played = game.play_out(late_ms=30, notes=5).result
    assert played.failed != no_fail and played.points > 0
    assert len(game.app.scores.bests()) == no_fail
    game.write_song("a", 's("white*3")')
    game.do("back", "back")
    game.choose(game.scene.menu, "Replays")
    game.do("confirm")
    watched = game.results()
    assert watched.result == played and not watched.is_best
    assert len(game.app.scores.plays()) == 1


def test_autoplay_is_kept_and_is_no_best(game, select):
    game.write_song("a")
    scene = select()
    game.key(pygame.K_TAB)
    game.choose(scene.options.menu, "Autoplay")
    assert not game.results().is_best
    assert [play.kind for play in game.app.scores.plays()] == ["autoplay"] and not game.app.scores.bests()


def test_the_histogram_has_early_on_the_left():
    assert error_histogram([-125, -1, 2, 62.5, 125], 125) == {-20: 1, 0: 2, 10: 1, 20: 1}


def test_accuracy_is_never_rounded_up_to_a_grade():
    assert [percent(share) for share in (0.94999, 0.95, 0.29, 1)] == ["94.99%", "95.00%", "29.00%", "100.00%"]


@pytest.mark.usefixtures("started")
@pytest.mark.parametrize("way_out", ["Quit", "Retry"])
def test_a_play_that_is_left_midway_is_kept_and_can_be_watched(game, way_out):
    play = game.press_notes(notes=5)
    game.wait(0.4)
    game.do("back")
    game.choose(game.scene.pause_card.menu, way_out)
    game.app.quit()  # after a retry, with nothing pressed
    (kept,) = game.app.scores.plays()
    assert (kept.kind, kept.points, game.app.scores.bests()) == ("quit", play.result().points, {})
    game.app.push(ReplaysScene(game.app, [kept]))
    game.do("confirm")
    assert kept.points > 0 and game.results().result == play.result()


@pytest.mark.usefixtures("started")
def test_a_play_that_is_left_after_its_music_is_scored(game):
    play = game.press_notes()
    game.until(lambda: play.judged_until >= play.end_sample, 0.1)
    game.app.quit()
    assert [best.grade for best in game.app.scores.bests().values()] == ["SS"]


@pytest.mark.usefixtures("started")
@pytest.mark.parametrize(
    ("kind", "press"),
    [
        (Kind.PAD, {"button": "b", "action": Action.BACK}),
        (Kind.KEY, {"scancode": pygame.KSCAN_R, "key": pygame.K_r}),
        (Kind.CLICK, {"pos": (100, 480)}),
    ],
)
def test_a_player_who_fails_while_still_pressing_sees_the_results(game, kind, press):
    game.settings.no_fail = False
    game.settings.keys[4] = pygame.KSCAN_E, pygame.KSCAN_R, pygame.KSCAN_U, pygame.KSCAN_I
    results = game.results()
    game.send(kind, **press)
    assert results.result.failed and game.scene is results
    game.wait(1.5)
    game.send(kind, **press)
    assert game.scene is not results


def test_crowd_has_a_new_field_after_its_replay(game, select):
    game.write_song("a")
    game.settings.mode = "crowd"
    select()
    game.do("confirm")
    played = game.results()
    game.choose(played.menu, "Watch the replay")
    watched = game.results()
    game.choose(watched.menu, "Play it yourself")
    first, again, new = (scene.play.rules.field.seed for scene in (played, watched, game.scene))
    assert first == again != new


@pytest.mark.usefixtures("started")
def test_the_replays_list_takes_in_a_play_that_was_started_from_it(game):
    game.play_out(late_ms=60)
    game.do("back", "back")
    game.choose(game.scene.menu, "Replays")
    game.do("confirm")
    game.choose(game.results().menu, "Play it yourself")
    better = game.play_out().result
    game.do("back")
    assert [(row.play.points == better.points, row.is_best) for row in game.scene.menu.items] == [
        (True, True),
        (False, False),
    ]


@pytest.mark.usefixtures("started")
def test_a_play_with_no_hit_is_no_best(game):
    assert game.results().result.points == 0
    assert (len(game.app.scores.plays()), game.app.scores.bests()) == (1, {})


def test_playing_on_from_a_replay_of_practice_leads_to_practice(game, select):
    game.write_song("a")
    scene = select()
    game.key(pygame.K_TAB)
    game.choose(scene.options.menu, "Practice")
    game.until(lambda: game.scene_name == "Practice")
    game.do("confirm")
    game.press_notes(notes=2)
    game.app.quit()
    game.app.push(ReplaysScene(game.app, game.app.scores.plays()))
    game.do("confirm")
    game.choose(game.results().menu, "Play it yourself")
    assert game.scene_name == "Practice"
