"""Deck and Stars through the play scene."""

import pygame
import pytest

from livebeat.chart.notes import Difficulty
from livebeat.language.source import source_from_text
from livebeat.stage.level import load_level
from livebeat.stage.play import Setup
from livebeat.ui.play import PlayScene
from livebeat.ui.views.stars import StarsView
from tests.ui.test_play import SONG, game

__all__ = ["game"]


def start(game, mode, difficulty=Difficulty.EXPERT, song=SONG, cycles=2):
    game.app.push(PlayScene(game.app, Setup(load_level(source_from_text(song), cycles, mode=mode), difficulty)))
    game.wait(0)
    return game.scene.play


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("mode", ["deck", "stars"])
def test_the_keys_clear_it(game, mode, difficulty):
    game.app.settings.reduced_motion = difficulty is Difficulty.NORMAL
    start(game, mode, difficulty)
    assert game.play_all(game.lane).full_combo


def test_the_mouse_plays_the_stars_and_a_click_on_the_sky_is_no_press(game):
    start(game, "stars")
    view, scale = game.scene._screen.view, game.app.canvas.scale
    assert isinstance(view, StarsView)
    assert game.scene.shows_pointer

    def click(at, down):
        game.send(
            pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP, button=1, pos=(at[0] * scale, at[1] * scale)
        )

    def press(star, down):
        click(view.places[star] + (25, -25) if down else (0, 0), down)
        if not down:
            click(view.area.midbottom, True)
            click(view.area.midbottom, False)

    result = game.play_all(press)
    assert (result.full_combo, result.accuracy) == (True, 1)


def test_the_sky_does_not_give_the_answer_away(game):
    def sky_during_the_response(lanes):
        play = start(game, "stars", song=f'// @lanes {lanes}\ns("bd*4")')
        pictures = [game.reach(play.chart.notes[0].sample + shift) for shift in (-30_000, 0)]
        game.app.pop()
        game.wait(1)
        return pictures

    assert sky_during_the_response("1 2 5 6") == sky_during_the_response("6 3 4 1")


def test_a_pause_offers_only_what_the_mode_has_a_use_for(game):
    start(game, "stars")
    game.tap(pygame.K_ESCAPE)
    assert [item.label for item in game.scene.pause_card.menu.items] == [
        "Resume",
        "Retry",
        "Practise this part",
        "Volume",
        "Quit",
    ]


def test_stars_are_practised_by_the_phrase(game):
    rounds = start(game, "stars", Difficulty.EASY, cycles=8).course.rounds
    game.tap(pygame.K_ESCAPE, pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN)
    assert (game.scene.menu.items[1].label, game.scene.first, game.scene.last) == ("From phrase", 1, 1)
    game.tap(pygame.K_DOWN, pygame.K_RIGHT, pygame.K_HOME, pygame.K_RETURN)
    play = game.scene.play
    assert (play.course.rounds, play.start_sample) == (rounds[1:2], rounds[1].pieces.call.begin_sample)
    assert game.play_all(game.lane).max_combo == len(rounds[1].notes)
    game.reach(play.end_sample + 30_000)
    assert play.laps == 1
