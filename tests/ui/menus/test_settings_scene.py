import pygame
import pytest

from livebeat.storage.settings import DEFAULT_KEYS, Settings
from livebeat.storage.settings_file import SettingsFile
from livebeat.ui.input import Action, Kind


@pytest.fixture
def scene(game):
    game.open()
    game.choose(game.scene.menu, "Settings")
    return game.scene


def saved():
    return SettingsFile(pytest.fail).settings


def test_every_row_changes_its_setting_and_is_saved(game, scene):
    for _ in scene.sections:
        for _ in scene.menu.items:
            game.do("left", "down")
        game.key(pygame.K_TAB)
    game.do("back")
    assert saved() == Settings(
        introduced=True,
        scroll_speed=0.9,
        scroll_up=True,
        no_fail=False,
        volume=0.95,
        effects_volume=0.55,
        hit_sounds=True,
        device="Desk",
        buffer_frames=128,
        offsets={"Buds": (-1, -1)},
        full_screen=True,
        reduced_motion=True,
    )
    assert game.opened_outputs == [(None, 256), ("Desk", 128)]


def test_keys_are_rebound_in_order_with_no_key_twice(game, scene):
    game.do("page_down")
    game.choose(scene.menu, "Keyboard")
    for scancode in (4, 4, 22, 14, 15):
        game.key(scancode=scancode)
    game.wait(1)
    assert saved().keys == DEFAULT_KEYS | {4: (4, 22, 14, 15)}
    game.choose(scene.menu, "Reset this layout")
    game.wait(1)
    assert saved().keys == DEFAULT_KEYS


def test_a_cancelled_rebinding_changes_nothing(game, scene):
    game.do("page_down")
    game.choose(scene.menu, "Keyboard")
    game.key(scancode=4)
    game.send(Kind.KEY, key=pygame.K_ESCAPE, scancode=pygame.KSCAN_ESCAPE, action=Action.BACK)
    assert game.scene is scene and not scene.rebinding and game.settings.keys == DEFAULT_KEYS


def test_a_pad_binds_the_buttons_that_also_steer_menus(game, scene):
    game.do("page_down")
    game.choose(scene.menu, "Gamepad")
    for button, action in (
        ("stick_up", Action.UP),
        ("lt", None),
        ("b", Action.BACK),
        ("a", Action.CONFIRM),
        ("y", None),
    ):
        game.send(Kind.PAD, button=button, action=action)
        game.wait()
    assert game.scene is scene and game.settings.buttons[4] == ("lt", "b", "a", "y")
