from concurrent.futures import Future
from types import SimpleNamespace

import pygame
import pytest

from livebeat import folders
from livebeat.language.source import Source, read_source
from livebeat.rules.judging import Judgement
from livebeat.schedule.cue import RATE
from livebeat.stage.performer import DUCKED_GAIN
from livebeat.storage import autosave
from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Kind
from livebeat.ui.jam import cards, code_view, lesson
from livebeat.ui.jam.remarks import remarks_of
from livebeat.ui.jam.roll import PianoRoll
from livebeat.ui.jam.scene import JamScene
from livebeat.ui.menus.song_select import SongSelectScene
from livebeat.ui.menus.title import TitleScene

SONG = """setcps(1)
lead: note("c4 e4 g4 b4").s("sine").lpf(slider(500, 100, 900, 100))
bass: note("c2 g2").s("sine")
"""


def kept():
    return sorted(path.read_text() for path in autosave.folder().glob("*.strudel"))


def test_evaluating_happens_in_the_key_s_own_handler(jammer):
    jammer.open(SONG).editor.replace_all('pad: s("sine")')
    jammer.send(Kind.KEY, key=pygame.K_RETURN, mod=pygame.KMOD_LCTRL)
    assert jammer.session.is_evaluating
    jammer.settle()
    assert jammer.jam.tracks == ("pad",)
    jammer.press("ctrl+period")
    assert not jammer.jam.running


def test_an_error_is_underlined_where_it_is_and_the_music_goes_on(jammer):
    jammer.open(SONG).press("ctrl+end")
    jammer.type('s("bd").lpff(2)')
    jammer.press("ctrl+return")
    jammer.settle()
    jammer.press("ctrl+home", "return", "f7")
    (remark,) = remarks_of(jammer.session)
    assert (jammer.editor.text[slice(*remark.span)], jammer.editor.cursor) == ("lpff", remark.span[0])
    assert "lpf" in remark.message
    assert jammer.jam.tracks == ("lead", "bass")
    jammer.editor.replace_all(SONG)
    assert not remarks_of(jammer.session)


def test_a_warning_is_underlined(jammer):
    jammer.open('s("sine").note("c3").s("sine")\nSnare: s("sine")\nb: s("sine")')
    remarks = jammer.until(lambda: remarks_of(jammer.session))
    assert ("Snare", False) in [(jammer.editor.text[slice(*each.span)], each.is_error) for each in remarks]


def test_lights_stay_on_their_tokens_while_the_text_is_edited(jammer, monkeypatch):
    lit = set()
    monkeypatch.setattr(code_view, "draw_lit_token", lambda canvas, code, *_: lit.add(code))
    jammer.open(SONG).type("// moved along ")
    jammer.editor.replace_all(jammer.editor.text.replace("e4", "d4 f4"))
    lit.clear()
    unchanged = {"c4", "g4", "b4", "c2", "g2", "sine"}
    jammer.until(lambda: jammer.skip(0.2) or lit >= unchanged)
    assert lit == unchanged


def test_a_slider_edits_its_number_and_leaves_a_half_typed_line_unheard(jammer):
    jammer.open(SONG).type("oops(")
    rail = jammer.scene.view.rails[0]
    jammer.click(rail.midleft, drag_to=(rail.right + 99, 0))
    jammer.settle()
    assert jammer.editor.text == "oops(" + SONG.replace("500", "900")
    assert jammer.jam.source_of(jammer.jam.cues[-1]).text == SONG.replace("500", "900")
    jammer.press("ctrl+z")
    assert jammer.editor.text == "oops(" + SONG


def test_a_frame_s_moves_of_a_slider_are_one_edit(jammer, monkeypatch):
    rail = jammer.open(SONG).scene.view.rails[0]
    jammer.send(Kind.CLICK, pos=rail.center)
    evaluate, played = jammer.jam.evaluate, []
    monkeypatch.setattr(jammer.jam, "evaluate", lambda source: played.append(source.text) or evaluate(source))
    for eighths in (5, 6, 7):
        jammer.send(Kind.POINT, pos=(rail.left + rail.width * eighths / 8, rail.centery))
    jammer.frame()
    assert played == [SONG.replace("500", "800")]


def test_the_piano_roll_keeps_its_notes_until_an_edit_s_are_written(jammer):
    def picture(cues, written_sample):
        canvas = Canvas((640, 360))
        jam = SimpleNamespace(running=True, on_next_cycle=False, sample=0, timeline=jammer.jam.timeline)
        roll.draw(canvas, canvas.rect, SimpleNamespace(**vars(jam), cues=cues, written_sample=written_sample), [])
        return bytes(canvas.surface.get_buffer())

    roll, jam = PianoRoll(lambda track: (255, 0, 0)), jammer.open(SONG).jam
    jammer.until(lambda: jam.written_sample > 4 * RATE)
    whole = picture(jam.cues, 5 * RATE)
    assert picture(jam.cues[:2], RATE) == whole != picture(jam.cues[:2], 5 * RATE)


def test_keys_mute_and_solo_by_editing_the_label(jammer):
    def after(*chords):
        jammer.press(*chords)
        jammer.until(lambda: not jammer.session.is_evaluating)
        return jammer.jam.tracks

    jammer.open(SONG)
    assert after("ctrl+1") == ("bass",)
    assert "\n_lead:" in jammer.editor.text
    assert after("ctrl+1", "ctrl+end", "ctrl+shift+m") == ("S_bass",)
    assert after("ctrl+shift+2") == ("lead", "bass")
    jammer.type('new: s("sine")')
    assert after("ctrl+m", "ctrl+7") == ("lead", "bass")
    assert jammer.editor.text == SONG + 'new: s("sine")'


def test_the_mouse_places_selects_and_scrolls(jammer):
    jammer.open(SONG + "\n" * 60).click(jammer.place_of("e4"), drag_to=jammer.place_of(" b4"))
    assert jammer.editor.copied() == "e4 g4"
    for _ in range(2):
        for down in (True, False):
            jammer.send(Kind.CLICK, pos=jammer.place_of("ass"), down=down)
    assert jammer.editor.copied() == "bass"
    jammer.send(Kind.WHEEL, wheel=-4)
    jammer.frame()
    assert jammer.scene.view.top_row == 12
    jammer.type("x")
    assert jammer.scene.view.top_row <= 2


def test_a_pasted_share_link_is_its_code_and_too_much_is_refused(jammer):
    jammer.open("")
    for text in ("https://strudel.cc/#cygiYmQiKQ==", "x" * 300_000):
        jammer.app.paste = lambda text=text: text
        jammer.press("ctrl+v")
    assert jammer.editor.text == 's("bd")'
    assert "limit" in jammer.scene.toasts.messages[0]


def test_a_solo_jammer_is_judged_only_while_playing(jammer):
    jammer.open(SONG).press("f2")
    score = jammer.scene.players.score
    jammer.until(lambda: jammer.skip(0.2) or score.counts[Judgement.MISS])
    assert jammer.output.set_track_gain.call_args.args[1] == DUCKED_GAIN
    jammer.send(Kind.KEY, scancode=pygame.KSCAN_D)
    jammer.type("d")
    jammer.press("f2")
    misses = score.counts[Judgement.MISS]
    jammer.type("d")  # the system repeats the key, which is still down
    jammer.send(Kind.KEY, scancode=pygame.KSCAN_D, down=False)
    jammer.skip(2)
    assert (jammer.editor.text, score.counts[Judgement.MISS]) == (SONG, misses)
    assert jammer.output.set_track_gain.call_args.args[1] == 1
    jammer.type("d")
    assert jammer.editor.text == "d" + SONG


def test_a_friend_plays_on_a_gamepad_and_an_edit_lands_beyond_the_notes(jammer):
    jammer.open(SONG).send(Kind.PAD, button="start")
    along = jammer.jam.along
    note = jammer.until(lambda: jammer.skip(0.2) or along.rules.notes)[0]
    assert along.cues[note.cue].sample == note.sample
    wall_time = jammer.origin[0] - jammer.skipped_seconds + note.sample / RATE
    charted = along.charted_until
    jammer.jam.key(note.lane, True, wall_time)
    assert jammer.scene.players.score.counts[Judgement.PERFECT] == 1
    jammer.type("//")
    jammer.press("ctrl+return")
    jammer.settle()
    assert jammer.session.landings[-1] >= charted
    assert jammer.session.landings[-1] % RATE == 0
    jammer.send(Kind.PAD, button="back")
    assert along.charter.difficulty == "normal"
    jammer.send(Kind.PAD, button="b")
    assert along.performer.keys_down >= {3}
    assert jammer.app.dialog is None
    jammer.send(Kind.PAD_LOST)
    assert jammer.jam.along is None
    jammer.send(Kind.PAD, button="back")
    assert "Leave" in jammer.app.dialog.question


def test_the_lanes_rest_while_another_window_has_the_keys_and_outlast_a_stop(jammer):
    jammer.open(SONG).press("f2")
    jammer.send(Kind.FOCUS_LOST)
    jammer.frame()
    assert jammer.jam.along is None
    jammer.press("d", "ctrl+period", "ctrl+return")
    assert jammer.until(lambda: jammer.jam.running and jammer.jam.along.rules.notes)[0].sample == 0


def test_a_save_from_outside_is_played_and_can_be_undone(jammer, tmp_path):
    (path := tmp_path / "song.strudel").write_text(SONG)
    jammer.open(read_source(path)).type("// mine ")
    (tmp_path / "new").write_text('other: s("sine")')
    (tmp_path / "new").replace(path)
    jammer.until(lambda: jammer.jam.tracks == ("other",))
    jammer.press("ctrl+z")
    assert jammer.editor.text == (tmp_path / "song-jam.strudel").read_text() == "// mine " + SONG
    assert path.read_text() == 'other: s("sine")'


def test_saving_lists_the_song_and_leaving_keeps_what_was_never_evaluated(jammer):
    jammer.open(SONG).press("ctrl+s")
    assert [path.read_text() for path in folders.songs().iterdir()] == [SONG]
    jammer.type("half(")
    jammer.press("escape")
    jammer.app.dialog.actions[0]()
    assert kept() == ["half(" + SONG]
    assert str(autosave.folder()) in jammer.told[0]


def test_a_left_over_jam_is_offered_back_without_taking_the_keys(jammer):
    autosave.folder().mkdir(parents=True)
    (autosave.folder() / "last.open.strudel").write_text('old: s("sine")')
    jammer.open(SONG).type("//")
    jammer.press("return", "f8")
    jammer.settle()
    assert jammer.jam.tracks == ("old",)
    jammer.app.quit()
    assert set(kept()) == {'old: s("sine")', "//\n" + SONG}
    assert not list(autosave.folder().glob("*.open.*"))


def test_a_download_is_asked_about_once_while_the_typing_goes_on(jammer, monkeypatch):
    monkeypatch.setattr("livebeat.ui.downloads.Download", lambda *_: pytest.fail("it was not agreed to"))
    jammer.open("samples({ bd: 'https://samples.invalid/a.wav' })\ns(\"bd\")")
    offers = jammer.scene.offers
    assert "samples.invalid" in jammer.until(lambda: offers.dialog).detail
    jammer.type("//")
    jammer.press("return")
    assert jammer.editor.text.startswith("//\n")
    assert offers.dialog and not jammer.app.dialog
    asked = jammer.session.wants
    jammer.press("f9")
    jammer.until(lambda: jammer.session.wants is not asked)
    jammer.frame()
    assert not offers.dialog and jammer.jam.running


def test_the_lesson_leaves_the_jam_and_each_step_as_they_were(jammer, monkeypatch):
    short = [step._replace(code=f'step{index}: s("sine")') for index, step in enumerate(lesson.steps()[:2])]
    monkeypatch.setattr(lesson, "steps", lambda: short)
    jammer.open(SONG).press("f3")
    jammer.type("_")
    jammer.press("f3", "f3")
    jammer.settle()
    assert jammer.jam.tracks == ("step1",)
    jammer.press("shift+f3")
    assert jammer.editor.text == '_step0: s("sine")'
    jammer.press("escape")
    jammer.settle()
    assert (jammer.editor.text, jammer.jam.tracks) == (SONG, ("lead", "bass"))
    jammer.app.quit()
    assert kept() == ['_step0: s("sine")', SONG]


@pytest.mark.parametrize(("text", "tracks"), [(SONG, ("lead", "bass")), ("oops(", ())])
def test_the_lesson_s_music_ends_with_it_though_the_jam_has_a_mistake(jammer, text, tracks):
    jammer.open(text).type(")")
    for chord in ("ctrl+return", "f3", "escape"):
        jammer.press(chord)
        jammer.settle()
    assert (jammer.editor.text, jammer.jam.tracks) == (")" + text, tracks)
    assert [remark.offset for remark in remarks_of(jammer.session)] == [0]


def test_every_lesson_fits_its_card(jammer):
    jammer.app.window.size = (1280, 720)
    canvas = jammer.open("").app.canvas
    for step in lesson.steps():
        assert len(canvas.wrap(step.text, 412, 15)) <= 4, step.title
        assert len(canvas.wrap(step.task, 398, 15, "bold")) <= 2, step.title


@pytest.mark.parametrize("size", [(480, 270), (500, 900), (1500, 400)])
def test_every_part_draws_in_a_window_of_any_shape(jammer, size):
    jammer.app.window.size = size
    jammer.open(SONG + "// " + "long " * 300 + "\té\u0301 音\nlp")
    pictures = set()
    for chord in ("ctrl+end", "ctrl+space", "f1", "f2"):
        jammer.press(chord)
        pictures.add(bytes(jammer.app.canvas.surface.get_buffer()))
    assert len(pictures) == 4


@pytest.mark.parametrize("size", [(640, 360), (777, 531)])
def test_nothing_of_the_last_frame_is_left(jammer, size):
    jammer.app.window.size = size
    jammer.app.settings.reduced_motion = True  # no fade-in
    jammer.open(SONG)
    for _ in ("typing", "playing"):
        jammer.app.canvas.surface.fill((0, 255, 0))
        jammer.press("f2")
        assert not pygame.mask.from_threshold(jammer.app.canvas.surface, (0, 255, 0), (9, 9, 9)).count()


def test_the_music_waits_for_the_worker_that_writes_it_on(jammer, monkeypatch):
    writer = SimpleNamespace(submit=lambda *job: Future(), close=lambda: None)
    monkeypatch.setattr("livebeat.stage.jam.Worker", lambda **_: writer)
    jammer.app.push(JamScene(jammer.app, Source(SONG)))
    jammer.app.studio.worker.submit(int).result()
    assert not jammer.jam.running


def test_the_menus_lead_to_a_jam_and_to_a_remix(jammer, monkeypatch, tmp_path):
    monkeypatch.setattr(folders, "PATTERNS", tmp_path)
    monkeypatch.setattr(lesson, "groove", lambda: 's("sine")')
    (tmp_path / "built-in.strudel").write_text("// @cycles 2\n" + SONG)
    jammer.app.push(TitleScene(jammer.app))
    next(item for item in jammer.scene.menu.items if item.label == "Jam").activate()
    assert jammer.editor.text == 's("sine")'
    jammer.app.replace(SongSelectScene(jammer.app))
    jammer.until(lambda: jammer.scene.songs.selected)
    jammer.press("f3")
    jammer.type("//")
    jammer.press("ctrl+s")
    assert (tmp_path / "built-in.strudel").read_text() == "// @cycles 2\n" + SONG
    assert [path.read_text() for path in folders.songs().iterdir()] == ["//// @cycles 2\n" + SONG]


def test_the_manual_lists_every_key_that_the_window_does():
    manual = (folders.ASSETS.parent / "docs" / "jamming.md").read_text(encoding="utf-8")
    assert [key for keys in cards.KEYS.values() for key in keys if key not in manual] == []
