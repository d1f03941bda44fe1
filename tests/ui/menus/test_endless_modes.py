"""Crowd and endless lanes, from the menus to a replay."""

import pygame
import pytest

from livebeat.ui.views.crowd_picture import SIZE


def test_endless_opens_from_the_title_and_its_replay_can_be_watched(game, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 7)
    game.open()
    game.choose(game.scene.menu, "Endless")
    game.choose(game.scene.menu, "Start on hard")
    played = game.play_out()
    assert (played.is_best, played.result.max_combo >= 10, played.play.chart.difficulty) == (True, True, "hard")
    assert "Section 2:" in played.play.course.code.text
    game.do("back")
    assert f"{played.result.points:,}" in repr(game.scene.menu.selected)
    game.do("back")
    game.choose(game.scene.menu, "Replays")
    game.do("confirm")
    assert game.results().result == played.result


@pytest.mark.parametrize("size", [(1280, 720), (1366, 768), (700, 1000)])
def test_crowd_is_drawn_in_whole_pixels_and_a_click_is_its_button(game, select, size):
    game.write_song("tune")
    game.settings.mode = "crowd"
    select()
    game.do("confirm")
    game.until(lambda: game.scene_name == "Play")
    play = game.scene.play
    game.wait(-play.sample / 48_000)
    game.click(100, 100)
    assert play.rules.chick.row == 1
    game.app.window.size = size
    surface = game.app.frame(game.now).surface
    view = game.scene._screen.view
    factor, rest = divmod(view.screen.width, SIZE)
    assert (rest, view.picture.size, view.screen.height) == (0, (32, 32), view.screen.width)
    expected = pygame.transform.scale_by(view.picture, factor)
    assert pygame.image.tobytes(surface.subsurface(view.screen), "RGB") == pygame.image.tobytes(expected, "RGB")
    game.app.window.size = (320, 180)
    assert game.results().result.faults["soaked"] > 1
