import threading

import pytest

from tests.sample_files import wav


@pytest.fixture
def asked(game, select, site):
    """Presses Play on a song whose map is on the site, and returns the dialog."""
    game.write_song("thuds", f"setcps(1)\nsamples('{site.url}/map.json')\n$: s(\"bd*4\")")
    site.pages = {"/map.json": {"bd": "x.wav"}, "/x.wav": wav(400)}
    select()
    game.do("confirm")
    return game.until(lambda: game.app.dialog)


def origin_of_sound(game):
    game.until(lambda: game.scene_name == "Play")
    return game.scene.play.setup.level.schedule.cues[0].voice.buffer.path.parent.name


def test_a_stray_enter_agrees_to_nothing(game, site, asked):
    assert site.host in asked.detail
    game.do("confirm")
    assert (origin_of_sound(game), site.asked) == ("instruments", [])


def test_the_level_waits_for_its_samples_and_never_asks_again(game, site, other_site, asked):
    site.pages["/map.json"]["_base"] = f"{other_site.url}/"
    other_site.pages = {"/x.wav": wav(400)}
    game.do("left", "confirm")
    assert other_site.host in game.until(lambda: game.app.dialog).detail
    assert other_site.asked == []
    game.do("left", "confirm")
    assert origin_of_sound(game) == "samples"
    game.app.pop()
    game.do("confirm")
    assert origin_of_sound(game) == "samples"


def test_the_player_need_not_wait(game, site, asked):
    go_on = threading.Event()
    site.pages["/x.wav"] = lambda request: (go_on.wait(60), request.answer(wav(400)))
    game.do("left", "confirm")
    download = game.scene.prompt.download
    game.until(lambda: "/x.wav" in site.asked)
    game.do("confirm")
    assert origin_of_sound(game) == "instruments"
    go_on.set()
    download.done.result(60)
    game.app.pop()
    game.do("confirm")
    assert origin_of_sound(game) == "samples"


def test_a_failure_is_told_and_the_level_starts(game, site, asked):
    del site.pages["/x.wav"]
    game.do("left", "confirm")
    assert origin_of_sound(game) == "instruments"
    assert any("404 Not Found" in message for message in game.app.toasts.messages)
