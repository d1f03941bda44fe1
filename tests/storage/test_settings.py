import errno
import os
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from livebeat import folders
from livebeat.storage.settings import RULES, Offsets, Settings
from livebeat.storage.settings_file import SettingsFile


def write(content):
    path = folders.config() / "settings.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def load():
    messages = []
    return SettingsFile(messages.append), messages


def test_every_default_keeps_its_own_rule():
    assert set(vars(Settings())) == {*RULES, "keys", "buttons", "offsets"}
    assert all(rule.accepts(getattr(Settings(), name)) for name, rule in RULES.items())


def test_changes_come_back():
    file, messages = load()
    file.settings.keys[4] = (4, 22, 14, 15)
    file.settings.set_offsets(None, Offsets(120, -8))
    file.save()
    file.settings.scroll_speed = 1.5
    file.save()
    assert load()[0].settings == file.settings != Settings()
    assert tomllib.loads(file.path.read_text())["version"] == 1
    assert not messages


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1))
def test_any_device_name_stays_text(name):
    file, messages = load()
    file.settings.device = name
    file.settings.set_offsets(name, Offsets(300, 12))
    file.save()
    assert load()[0].settings == file.settings
    assert not messages


def test_comments_and_unknown_keys_survive():
    path = write("\ufeff# mine\r\nvolume = 0.5 # quiet\r\nfuture = 3\r\n[plugin]\r\nx = 1\r\n")
    file, messages = load()
    assert file.settings.volume == 0.5
    file.settings.volume, file.settings.no_fail = 0.25, False
    file.save()
    text = path.read_text()
    assert "# mine" in text and "volume = 0.25 # quiet" in text
    assert tomllib.loads(text) == {"volume": 0.25, "future": 3, "no_fail": False, "version": 1, "plugin": {"x": 1}}
    assert not messages


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("volume = 7", "volume must be a number from 0 to 1, not 7"),
        ("volume = nan", "volume must be a number"),
        ("volume = true", "volume must be a number"),
        ('no_fail = "no"', "no_fail must be true or false"),
        ("lanes = 4.0", "lanes must be one of 1, 2"),
        ("keys.4 = [7, 7, 9, 13]", "keys.4 must be a list of 4 different"),
        ("keys.4 = [[7], 8, 9, 13]", "keys.4 must be a list of 4 different"),
    ],
)
def test_a_wrong_value_is_named_and_left_in_the_file(line, message):
    path = write(f"scroll_up = true\n{line}\n")
    file, messages = load()
    assert file.settings == Settings(scroll_up=True)
    assert len(messages) == 1 and message in messages[0]
    file.settings.hit_sounds = True
    file.save()
    assert line in path.read_text()


@pytest.mark.parametrize("content", [b"volume = = 1", b"\xff\xfe\x00", b"keys = 3", b"offsets.a = 1", b"a=1\na=2"])
def test_a_damaged_file_is_set_aside_each_time(content):
    for _ in range(2):
        path = write(content)
        file, messages = load()
        assert file.settings == Settings() and "damaged" in messages[0]
    assert [kept.read_bytes() for kept in path.parent.iterdir()] == [content, content]


def test_a_newer_file_is_left_untouched():
    path = write("version = 2\nkeys = 'new shape'\n")
    file, messages = load()
    file.settings.volume = 0.1
    file.save()
    assert path.read_text() == "version = 2\nkeys = 'new shape'\n"
    assert ["newer livebeat" in message for message in messages] == [True, True]


def test_two_games_keep_each_others_changes():
    first, second = load()[0], load()[0]
    first.settings.volume, second.settings.scroll_up = 0.3, True
    first.save()
    second.save()
    assert load()[0].settings == Settings(volume=0.3, scroll_up=True)


def test_a_full_disk_keeps_the_old_file_and_the_change_is_saved_later(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write("volume = 0.5\n")
    file, messages = load()
    file.settings.volume = 0.2
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        file.save()
    assert "No space left" in messages[0]
    assert [kept.read_text() for kept in path.parent.iterdir()] == ["volume = 0.5\n"]
    file.save()
    assert load()[0].settings.volume == 0.2
