import re

import numpy as np
import pytest

from livebeat import folders
from livebeat.schedule.cue import RATE
from livebeat.terminal import doctor

pytestmark = pytest.mark.realtime


def words(capsys):
    return " ".join(capsys.readouterr().out.split())


def test_the_figures_of_a_clock_that_drifts_and_wobbles():
    times = np.arange(0, 10, 0.004)
    seconds = times * (1 + 300e-6) + 0.001 * (-1) ** np.arange(len(times))
    assert doctor.clock_figures(list(times + 500), list(seconds * RATE)) == pytest.approx((300, 1, 1), rel=0.01)


def test_with_no_device_it_says_what_to_install(no_device, capsys):
    assert not doctor.examine()
    printed = words(capsys)
    assert all(part in printed for part in ("devices: none", "No sound device", "libasound2-plugins", "audio.log"))


def test_it_plays_measures_and_names_a_missing_device(speakers, capsys, monkeypatch):
    monkeypatch.setattr(doctor, "_SETTLING_SECONDS", 0.2)
    monkeypatch.setattr(doctor, "_MEASURED_SECONDS", 0.5)
    folders.config().mkdir()
    (folders.config() / "settings.toml").write_text('device = "Head\\u001bset"')
    with speakers.recording() as heard:
        assert doctor.examine()
        assert np.abs(heard()).max() > 0.02
    printed = words(capsys)
    assert all(part in printed for part in ("* default (", "48000 Hz", " ppm", "p99", "set” is not available"))
    assert "\x1b" not in printed


def test_a_device_that_stops_during_the_test_is_told_of(speakers, capsys, monkeypatch):
    play = doctor._play_and_measure
    monkeypatch.setattr(doctor, "_play_and_measure", lambda output: speakers.stop() or play(output))
    assert not doctor.examine()
    assert re.search(r"! The sound (device|engine) stopped.* restart the sound server", words(capsys))
