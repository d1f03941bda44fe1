import math
import random

import pygame
import pytest

from livebeat.audio.output import State
from livebeat.storage.settings import Offsets
from livebeat.storage.settings_file import SettingsFile
from livebeat.ui.input import Kind
from livebeat.ui.menus.calibration import TAPS, CalibrationScene, Step

BEAT = 0.6


@pytest.fixture
def wizard(game):
    game.open()
    game.app.push(CalibrationScene(game.app))
    game.wait()
    return game.scene


def tap(game, lateness_ms, by_ear):
    """One tap on each of the next beats."""
    zero = game.origin[0] + BEAT + game.output.latency_ms / 1000 if by_ear else 0
    first = math.ceil((game.now + 1.2 - zero) / BEAT)
    for beat, late_ms in enumerate(lateness_ms, first):
        game.wait(zero + beat * BEAT + late_ms / 1000 - game.now)
        game.send(Kind.KEY, scancode=pygame.KSCAN_SPACE)


@pytest.mark.parametrize("audio_ms", [-40, 120, 300, 380])
def test_both_offsets_are_found_and_saved_for_the_device(game, wizard, audio_ms):
    jitter = [-25, 20, 0, -8, 7, 0, 65, -12] * 2
    tap(game, [audio_ms + ms for ms in jitter], by_ear=True)
    tap(game, [35 + ms for ms in jitter], by_ear=False)
    game.wait()
    assert wizard.step is Step.DONE
    assert SettingsFile(pytest.fail).settings.offsets == {"Buds": pytest.approx((audio_ms, 35), abs=0.2)}


def test_taps_that_follow_no_beat_change_nothing_and_a_steady_run_after_them_counts(game, wizard):
    scattered = random.Random(1).sample(range(-140, 260, 25), TAPS)
    tap(game, scattered, by_ear=True)
    assert wizard.step is Step.LISTEN and not game.settings.offsets
    tap(game, [200] * TAPS, by_ear=True)
    assert game.settings.offsets["Buds"].audio_ms == pytest.approx(200, abs=3)


def test_with_no_sound_only_the_screen_is_measured(game, wizard):
    game.settings.set_offsets("Buds", Offsets(90, 0))
    game.output.state, game.output.problem = State.SILENT, ""
    tap(game, [10] * TAPS, by_ear=True)
    assert not wizard.errors_ms
    game.key(pygame.K_TAB)
    tap(game, [25] * TAPS, by_ear=False)
    assert game.settings.offsets["Buds"] == pytest.approx((90, 25), abs=0.2)


@pytest.mark.parametrize(
    ("way", "scene"), [(["confirm"], "Calibration"), (["down", "confirm"], "Title"), (["back"], "Title")]
)
def test_the_first_run_teaches_the_keys_and_offers_calibration_once(game, way, scene):
    game.open(introduced=False)
    game.key(scancode=pygame.KSCAN_F)
    game.send(Kind.PAD, button="b")
    assert game.scene.tried == {1, 3}
    game.do("confirm", *way)
    assert game.scene_name == scene
    assert SettingsFile(pytest.fail).settings.introduced
