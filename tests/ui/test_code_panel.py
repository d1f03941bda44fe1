import itertools

import pygame
from hypothesis import given
from hypothesis import strategies as st

from livebeat.language.source import source_from_text
from livebeat.language.syntax import classify
from livebeat.schedule.cue import RATE
from livebeat.stage.level import load_level
from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.code_layout import CodeLayout
from livebeat.ui.code_panel import CodePanel

AREA = (20, 20, 480, 500)


def panel_of(code, cycles=8):
    return CodePanel(code, load_level(source_from_text(code), cycles).schedule.cues)


def picture(panel, seconds):
    canvas = Canvas((640, 360))
    panel.draw(canvas, AREA, seconds * RATE, still=True)
    return pygame.image.tobytes(canvas.surface, "RGB")


def test_syntax_colours_code_and_the_notation_inside_its_strings():
    code = 'kick: s("bd*2").gain(.5) // "x"'
    runs = itertools.groupby(zip(code, classify(code), strict=True), lambda pair: pair[1])
    found = [(kind, "".join(character for character, _ in run)) for kind, run in runs if kind != "punctuation"]
    assert found == [
        ("label", "kick"),
        ("function", "s"),
        ("string", "bd"),
        ("operator", "*"),
        ("number", "2"),
        ("function", "gain"),
        ("number", ".5"),
        ("comment", '// "x"'),
    ]


@given(st.text("ab1 \n\"'`/*\\().,:$", max_size=80))
def test_half_typed_code_gets_a_colour_for_each_character(code):
    kinds = classify(code)
    assert len(kinds) == len(code)
    assert set(kinds) <= set(theme.SYNTAX)


@given(st.text("abc    \n().,", max_size=200), st.integers(8, 30))
def test_wrapping_shows_every_character_once_within_the_columns(code, columns):
    rows = CodeLayout(code, columns).rows
    assert "".join(code[row.start : row.end] for row in rows).replace(" ", "") == "".join(code.split())
    assert all(row.indent + row.end - row.start <= columns for row in rows)


def test_a_chain_wraps_before_a_method():
    code = 's("bd sd").room(0.25).gain(0.5)'
    assert [code[row.start : row.end] for row in CodeLayout(code, 26).rows] == ['s("bd sd").room(0.25)', ".gain(0.5)"]


def test_each_token_is_lit_while_it_sounds_also_after_a_jump_back():
    code = 's("bd ~ sd ~")'
    panel = panel_of(code)
    lit = [{code[start:end] for start, end in panel.lit(seconds * RATE)} for seconds in (-1, 0.1, 0.9, 1.1, 0.1)]
    assert lit == [set(), {"bd"}, set(), {"sd"}, {"bd"}]


def test_the_picture_depends_on_song_time_alone():
    code = 'note("c e g [b c]").s("sine")'
    stepped = panel_of(code)
    earlier = [picture(stepped, seconds) for seconds in (0.1, 0.6, 1.2)]
    assert picture(stepped, 1.55) == picture(panel_of(code), 1.55) not in earlier


def test_a_long_song_scrolls_to_what_sounds():
    code = 'a: s("<bd!4 ~!4>")\n' + "// filler\n" * 300 + 'b: s("<~!4 sd!4>")\n' + "// filler\n" * 300
    panel = panel_of(code)
    picture(panel, 1)
    assert panel.top_row == 0
    picture(panel, 9)
    assert panel.top_row <= 301 < panel.top_row + panel.rows_in_view


def test_odd_characters_and_a_huge_line_are_drawn():
    code = "// \0\x1b\t\u202e日本語😀a\u0301 " + "x" * 100_000 + '\ns("bd")'
    panel = panel_of(code)
    assert picture(panel, 0.05) != picture(panel, 1.9)
