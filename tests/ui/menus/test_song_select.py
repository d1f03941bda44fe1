import base64
import sys
from unittest.mock import patch

import pygame
import pytest

from livebeat import folders
from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Action, Kind

PASTED = '// @title a/b; "c"\n// @cycles 1\nnote("c e g b").s("sine")'


def titles(scene):
    return [row.label for row in scene.songs.menu.items]


def previewed(game):
    preview = game.app.studio.previewing
    return preview and preview.level.schedule.title


def test_the_selected_song_is_previewed_and_remembered(game, select):
    game.write_song("first")
    second = game.write_song("second")
    select()
    assert previewed(game) == "First"
    game.do("down", "right")
    game.until(lambda: previewed(game) == "Second")
    game.do("back", "confirm")
    assert (game.settings.song, game.scene.songs.selected.label) == (str(second), "Second")
    assert 'difficulty = "normal"' in (folders.config() / "settings.toml").read_text()


def test_search_takes_words_in_any_order_case_and_accent(game, select):
    for name in ("café noir", "noir city", "tea"):
        game.write_song(name)
    scene = select()
    game.send(Kind.TEXT, text="NOIR ")
    assert titles(scene) == ["Café Noir", "Noir City"]
    game.send(Kind.TEXT, text="cafez")
    game.do("confirm", "down")
    assert titles(scene) == [] and game.scene is scene
    game.key(pygame.K_BACKSPACE)
    assert titles(scene) == ["Café Noir"]
    game.do("back")
    assert len(titles(scene)) == 3 and game.scene is scene
    game.send(Kind.TEXT, text="tea")
    game.do("back")
    assert scene.songs.selected.label == "Tea"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have only Unicode names")
def test_a_file_whose_name_is_not_unicode_is_played_and_stored(game, select):
    game.write_song("a").rename(folders.songs() / "caf\udce9.strudel")
    select()
    game.do("confirm")
    assert game.play_out().stored


def test_a_broken_song_shows_its_error_until_it_is_mended(game, select):
    game.write_song("a", 's("bd").fsat(2)')
    game.write_song("b")
    scene = select()
    game.do("confirm")
    assert game.scene is scene and scene.audition.error.line == 4
    game.write_song("a")
    game.until(lambda: previewed(game) == "A")


def test_the_selection_stays_when_songs_arrive_before_it(game, select):
    game.write_song("m")
    scene = select()
    game.write_song("a")
    game.until(lambda: titles(scene) == ["A", "M"])
    assert scene.songs.selected.label == "M"


def test_enter_before_a_song_has_loaded_plays_that_song(game, select):
    game.write_song("a")
    game.write_song("b")
    select()
    for action in (Action.DOWN, Action.CONFIRM):
        game.send(Kind.KEY, action=action)
    game.until(lambda: game.scene_name == "Play")
    assert game.scene.play.schedule.title == "B"


def test_enter_right_after_a_paste_plays_the_pasted_song(game, select):
    game.write_song("a")
    select()
    game.app.paste = lambda: PASTED
    game.send(Kind.KEY, key=pygame.K_v, mod=pygame.KMOD_LCTRL)
    game.do("confirm")
    game.until(lambda: game.scene_name == "Play")
    assert game.scene.play.level.source.text == PASTED


def test_options_choose_the_lanes_and_the_part(game, select):
    game.write_song("a")
    scene = select()
    game.send(Kind.PAD, button="y")
    game.choose(scene.options.menu, "Keys", "left")
    game.choose(scene.options.menu, "Part to play", "left")
    game.do("back", "left", "confirm")
    game.until(lambda: game.scene_name == "Play")
    chart = game.scene.play.chart
    assert (chart.lanes, chart.difficulty, {note.track for note in chart.notes}) == (3, "expert", {"bass"})


def test_the_hints_name_only_what_can_be_done(game, select):
    def hints():
        return {each.trigger.name: each.meaning for each in scene.shortcuts() if each.meaning}

    game.write_song("a")
    scene = select()
    game.key(pygame.K_TAB)
    assert hints() == {"← →": "Change", "Esc": "Back to the song"}
    game.do("end")
    assert hints() == {"Enter": "Choose", "Esc": "Back to the song"}
    game.do("back")
    game.send(Kind.TEXT, text="zzz")
    game.wait()
    assert list(hints()) == ["F2", "Ctrl+V", "Esc"]


def test_a_click_goes_to_what_is_on_top(game):
    game.open()
    clicked = []
    for name in ("under", "over"):
        game.scene.clickable(pygame.FRect(0, 0, 20, 20), lambda name=name: clicked.append(name))
    game.click(5, 5)
    assert clicked == ["over"]


def test_a_mode_brings_its_own_options_charts_and_bests(game, select):
    game.write_song("a")
    scene = select()
    game.key(pygame.K_TAB)
    for expected in ({"Practice"}, {"Practice", "Speed"}):
        game.choose(scene.options.menu, "Mode", "right")
        assert {item.label for item in scene.options.menu.items} & {"Keys", "Practice", "Speed"} == expected
    game.choose(scene.options.menu, "Speed", "right")
    game.do("back", "confirm")
    game.until(lambda: game.scene_name == "Play")
    play = game.scene.play
    assert (play.setup.mode, play.setup.speed, play.chart.lanes) == ("stars", 1.05, 6)
    game.play_out()
    game.do("back")
    facts = scene.songs.facts(scene.songs.selected)
    assert scene.songs.bests[facts.identities["easy"], "stars"].points == play.result().points > 0


@pytest.mark.parametrize(("label", "opened"), [("Practice", "Practice"), ("Autoplay", "Play"), ("Replays", "Replays")])
def test_options_open_other_scenes(game, select, label, opened):
    game.write_song("a")
    scene = select()
    game.key(pygame.K_TAB)
    game.choose(scene.options.menu, label)
    assert game.scene_name == opened


def test_the_mouse_chooses_a_song_and_a_difficulty_and_plays(game, select):
    game.write_song("a")
    game.write_song("b")
    select()
    for place in ((200, 170), (950, 560), (1150, 636)):
        game.click(*place)
    game.until(lambda: game.scene_name == "Play")
    assert (game.scene.play.schedule.title, game.scene.play.chart.difficulty) == ("B", "hard")


@pytest.mark.parametrize("text", [PASTED, "https://strudel.cc/#" + base64.b64encode(PASTED.encode()).decode()])
def test_a_pasted_song_plays_and_can_be_kept(game, text):
    game.open()
    game.paste(text)
    game.until(lambda: previewed(game) == 'a/b; "c"')
    assert list(folders.songs().glob("*")) == []
    game.key(pygame.K_s, mod=pygame.KMOD_LCTRL)
    game.key(pygame.K_s, mod=pygame.KMOD_LCTRL)
    kept = folders.songs() / "a-b-c.strudel"
    game.until(lambda: game.scene.songs.selected.place == str(kept))
    assert list(folders.songs().iterdir()) == [kept] and kept.read_text() == PASTED
    assert len(titles(game.scene)) == 1


def test_a_file_dropped_on_another_screen_opens_in_the_list(game, tmp_path):
    (tmp_path / "gift.js").write_text(PASTED)
    game.open()
    game.choose(game.scene.menu, "Settings")
    game.send(Kind.DROP, text=str(tmp_path / "gift.js"))
    game.until(lambda: previewed(game) == 'a/b; "c"')
    game.send(Kind.DROP, text=str(tmp_path))
    game.until(lambda: any("cannot read" in message for message in game.app.toasts.messages))
    game.do("confirm")
    game.until(lambda: game.scene_name == "Play")
    assert game.scene.play.level.source.text == PASTED


def test_surprise_me_brings_a_song_that_can_be_kept(game):
    game.open()
    game.choose(game.scene.menu, "Surprise me")
    source = game.until(lambda: (row := game.scene.songs.selected) and row.song)
    assert source.name == "<surprise>"
    game.key(pygame.K_s, mod=pygame.KMOD_LCTRL)
    assert [path.read_text() for path in folders.songs().iterdir()] == [source.text]


@pytest.mark.parametrize("code", ["", '_drums: s("bd*4")', 's("bd*4").gain(0)'])
def test_a_silent_song_says_so_and_starts_no_level(game, select, code):
    game.write_song("a", code)
    scene = select()
    game.do("confirm")
    assert "makes no sound" in scene.audition.error.message and game.scene is scene
    assert "makes no sound" in game.until(lambda: scene.songs.facts(scene.songs.selected)).error


def test_a_broken_pasted_song_says_how_to_mend_it(game, select):
    game.write_song("a")
    scene = select()
    game.paste('s("bd").nope()')
    game.until(lambda: scene.audition.error)
    with patch.object(Canvas, "text", autospec=True, side_effect=Canvas.text) as text:
        game.wait()
    assert any(call.args[1].startswith("F3 opens it") for call in text.call_args_list)
