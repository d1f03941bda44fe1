import random

import pytest

from livebeat.rules import calibration
from livebeat.rules.judging import Judgement, Verdict
from livebeat.rules.result import Result
from livebeat.rules.score import Score


def taps(late_ms, jitter_ms, count=32):
    chance = random.Random(1)
    samples = [(beat * calibration.BEAT_MS + chance.gauss(late_ms, jitter_ms)) * 48 for beat in range(count)]
    return [calibration.tap_error_ms(sample) for sample in samples]


@pytest.mark.parametrize("late_ms", [-40, 0, 120, 300, 380])
def test_a_late_player_is_calibrated_despite_wild_taps(late_ms):
    assert calibration.offset_ms([*taps(late_ms, 10), -140, 440]) == pytest.approx(late_ms, abs=3)


def test_too_few_or_aimless_taps_give_no_offset():
    assert calibration.offset_ms(taps(120, 5, count=4)) is None
    assert calibration.offset_ms(taps(0, 1000)) is None


@pytest.mark.parametrize(("error", "expected"), [(30, 30), (-12, -12), (2, None)])
def test_a_play_suggests_a_correction_only_when_it_is_clear(error, expected):
    score = Score()
    for sample in range(30):
        score.add(Verdict(sample, 0, Judgement.PERFECT, error_ms=error))
    assert calibration.correction_ms(Result.of(score)) == expected
