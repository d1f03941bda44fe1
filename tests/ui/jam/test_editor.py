"""The editing model, with no screen. In these texts | is the cursor and ^ the other end of a selection."""

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from livebeat.errors import UserError
from livebeat.language.source import MAX_CHARACTERS
from livebeat.language.syntax import classify
from livebeat.ui.input import Event, Kind
from livebeat.ui.jam.completer import Completer, word_help
from livebeat.ui.jam.editor import Editor
from livebeat.ui.jam.keys import chord_of, edit_by_key
from livebeat.ui.jam.sheet import Kinds, Sheet


def editor_of(marked):
    editor = Editor(marked.replace("|", "").replace("^", ""))
    cursor = marked.replace("^", "").index("|")
    editor.select(marked.replace("|", "").index("^") if "^" in marked else cursor, cursor)
    return editor


def shown(editor):
    text = editor.text
    for offset, mark in sorted({editor.anchor: "^", editor.cursor: "|"}.items(), reverse=True):
        text = text[:offset] + mark + text[offset:]
    return text


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ("a|b", "Left Left", "|ab"),
        ("a|b", "Right Right", "ab|"),
        ("a^bc|d", "Left", "a|bcd"),
        ("a|bc^d", "Right", "abc|d"),
        ("a|bc", "Shift+Right Shift+Right", "a^bc|"),
        ("|bd sd", "Ctrl+Right Ctrl+Shift+Right", "bd^ sd|"),
        ("bd sd  |", "Ctrl+Left Ctrl+Left Ctrl+Left", "|bd sd  "),
        ("  ab|", "Home", "  |ab"),
        ("  ab|", "Home Home", "|  ab"),
        ("a|b\nc", "Shift+End", "a^b|\nc"),
        ("abc|d\na\nabcd", "Down Down", "abcd\na\nabc|d"),
        ("a|b\nc", "Up", "|ab\nc"),
        ("a|b\nc\nd", "PageDown", "ab\nc\nd|"),
        ("a\nb|", "Ctrl+Shift+Home", "|a\nb^"),
        ("|a\nb", "Ctrl+A Delete", "|"),
        ("|a", "Backspace", "|a"),
        ("a|", "Delete", "a|"),
        ("a\n|b", "Shift+Backspace", "a|b"),
        ('s("bd sd|")', "Ctrl+Backspace", 's("bd |")'),
        ("a|bc d", "Ctrl+Delete", "a| d"),
        ("  a|", "Enter", "  a\n  |"),
        ("stack(|)", "Enter", "stack(\n  |\n)"),
        ("a|", "Tab", "a  |"),
        ("a^a\nb\n|c", "Tab", "  a^a\n  b\n|c"),
        ("   a|\n", "Shift+Tab Shift+Tab Shift+Tab", "a|\n"),
        ("  a|", "Ctrl+/", "  // a|"),
        ("  a^\n\n    b|", "Ctrl+/", "  // a^\n\n  //   b|"),
        ("//a^\n  // b|", "Ctrl+/", "a^\n  b|"),
        ("// a^\nb|", "Ctrl+/", "// // a^\n// b|"),
        ("|", "Ctrl+/", "// |"),
        ("a\nb|", "Ctrl+D", "a\nb\nb|"),
        ("abc|", "Backspace Backspace Ctrl+Z", "abc|"),
        ("abc|", "Backspace Left Backspace Ctrl+Z Ctrl+Z Ctrl+Y", "a|b"),
    ],
)
def test_a_key_does_what_it_does_in_other_editors(before, keys, after):
    editor = editor_of(before)
    assert all(edit_by_key(editor, key) for key in keys.split())
    assert shown(editor) == after


def test_typing_is_undone_word_by_word():
    editor = editor_of("^old|")
    for character in "bd sd hh":
        editor.type(character)
    assert [editor.undo() or editor.text for _ in range(4)] == ["bd sd ", "bd ", "old", "old"]


def test_pasted_text_is_made_plain_and_an_address_stays_one():
    editor = Editor()
    editor.insert("https://example.org/a")
    editor.insert("\r\nb\xa0c\0")
    assert editor.text == "https://example.org/a\nb c"


def test_a_song_cannot_grow_past_the_limit():
    editor = Editor("a" * MAX_CHARACTERS)
    with pytest.raises(UserError, match="limit"):
        editor.type("b")
    assert len(editor.text) == MAX_CHARACTERS


def test_with_no_selection_the_line_is_cut():
    editor = editor_of("a\nb|b\nc")
    assert editor.copied() == "bb\n"
    editor.cut()
    assert shown(editor) == "a\n|c"


@pytest.mark.parametrize(
    ("marked", "pair"), [("f(a(b))|", {1, 6}), ('"|<a [b]>"', {1, 7}), ("(|", set()), ("a<x =>|", set())]
)
def test_brackets_find_their_partner(marked, pair):
    assert set(editor_of(marked).brackets) == pair


def test_a_save_from_outside_keeps_the_cursor_by_its_code_and_can_be_undone():
    editor = editor_of("a\nb|c\n")
    editor.replace_all("new\na\nbc\n")
    assert shown(editor) == "new\na\nb|c\n"
    editor.undo()
    assert editor.text == "a\nbc\n"


def test_up_and_down_go_by_the_rows_of_a_wrapped_line():
    editor = editor_of("aa|aa bbbb cccc dddd eeee ffff")
    editor.columns = 16
    editor.step_rows(1)
    assert shown(editor) == "aaaa bbbb cccc |dddd eeee ffff"


_MARKS = st.sampled_from(["", "\n", "`", '"', "/*", "*/", "//", "\\", "1", "g:", "h\n`"])
_CODE = st.lists(st.sampled_from([*'ab1 \n\n"`().:', "/*", "*/", "//"]), max_size=40).map("".join)
_KEYS = "Left Up Down Shift+Up Shift+Right Ctrl+Left End Enter Tab Shift+Tab Backspace Ctrl+Delete Ctrl+/ Ctrl+D"


@given(_CODE, st.lists(st.sampled_from([*_KEYS.split(), *'x `"/*']), max_size=30))
def test_any_editing_keeps_its_colours_and_can_be_undone_and_redone(text, keys):
    editor = Editor(text)
    for key in keys:
        if not edit_by_key(editor, key):
            editor.type(key)
        assert editor.kinds.until(editor.text, editor.cursor)[: editor.cursor] == classify(editor.text)[: editor.cursor]
    edited = editor.text
    for step, result in ((editor.undo, text), (editor.redo, edited)):
        for _ in keys:
            step()
        assert editor.text == result


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 3), _MARKS, st.integers(0, 60)), max_size=12))
def test_the_colours_follow_any_change_however_far_they_were_known(changes):
    kinds, text = Kinds(), 'a: s(`x\ny`)\nb: n("1")\n/* c\n*/ d\n// e\nf(2)\n'
    for start, length, new, end in changes:
        text = text[:start] + new + text[start + length :]
        end = min(end, len(text))
        assert kinds.until(text, end)[:end] == classify(text)[:end]
    assert kinds.until(text, len(text)) == classify(text)


@given(_CODE, st.sets(st.integers(0, 20), max_size=3), st.integers(16, 30))
def test_every_offset_has_a_place_that_leads_back_to_it(text, gaps, columns):
    sheet = Sheet(text, columns, tuple(sorted(gap for gap in gaps if gap < len(text))))
    assert [sheet.offset_at(*sheet.place(offset)) for offset in range(len(text) + 1)] == list(range(len(text) + 1))
    kinds = classify(text)
    rows = "".join(sheet.characters(index, kinds)[0] for index in range(len(sheet.rows)))
    assert rows.replace("\0", "") == text.replace("\n", "")


CTRL, SHIFT, ALT, CMD = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_RALT, pygame.KMOD_LGUI


@pytest.mark.parametrize(
    ("character", "place", "mod", "chord"),
    [
        ("z", "Y", CTRL, "Ctrl+Z"),  # German
        ("я", "Z", CTRL | SHIFT, "Ctrl+Shift+Z"),
        ("&", "1", CTRL, "Ctrl+1"),  # French
        (";", "COMMA", CTRL | SHIFT, "Ctrl+."),
        (":", "PERIOD", CTRL | SHIFT, "Ctrl+/"),
        ("v", "PERIOD", CTRL, "Ctrl+V"),  # Dvorak
        ("s", "S", CMD, "Ctrl+S"),
        ("8", "8", CTRL | ALT, "8"),  # AltGr on Windows, which types a bracket
    ],
)
def test_shortcuts_hold_on_any_layout(character, place, mod, chord):
    assert chord_of(Event(Kind.KEY, key=ord(character), scancode=getattr(pygame, f"KSCAN_{place}"), mod=mod)) == chord


def test_the_arrows_of_macos():
    chords = [chord_of(Event(Kind.KEY, key=pygame.K_LEFT, mod=mod)) for mod in (CMD, ALT | SHIFT)]
    assert chords == ["Home", "Ctrl+Shift+Left"]


@pytest.mark.parametrize(
    ("marked", "typed", "key", "after"),
    [
        ('s("bd")|', ".roo", "Tab", 's("bd").room|'),
        ('s("|")', "sawt", "Tab", 's("sawtooth|")'),
        ('n("0").scale("C:|")', "dori", "Tab", 'n("0").scale("C:dorian|")'),
        ("const groovy = 1\n" + "// far\n" * 200 + "|", "groov", "Tab", "groovy|"),
        ('s("bd")|', ".roo", "Enter", 's("bd").roo\n|'),
        ("// |", "roo", "Tab", "// roo  |"),
    ],
)
def test_tab_takes_a_suggestion_and_enter_does_not(marked, typed, key, after):
    editor, completer = editor_of(marked), Completer()
    for character in typed:
        editor.type(character)
        completer.typed(editor, character)
    assert completer.handle(editor, key) or edit_by_key(editor, key)
    assert shown(editor).endswith(after)


def test_help_is_on_the_call_that_the_cursor_is_in():
    assert word_help(editor_of("// far\n" * 200 + 's("bd").room(0.|5)')).name == "room"
