import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from livebeat.ui import glyphs, sprites, text, theme
from livebeat.ui.backdrop import draw_backdrop
from livebeat.ui.canvas import Canvas
from livebeat.ui.motion import Glide

# Linear RGB as seen with each kind of red-green colour blindness (Machado, Oliveira and Fernandes, 2009).
COLOUR_BLIND = (
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
)


def pixels(canvas):
    return pygame.surfarray.array3d(canvas.surface).astype(int)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (3440, 1440), (600, 900), (480, 270)])
def test_every_window_holds_the_whole_page(size):
    canvas = Canvas(size)
    assert canvas.rect.inflate(0.01, 0.01).contains(canvas.page)
    assert min(canvas.width - 1280, canvas.height - 720) == pytest.approx(0, abs=0.01)


@given(st.text(st.characters(), max_size=40), st.sampled_from(sorted(theme.FONTS)), st.integers(30, 300))
def test_any_text_is_drawn_within_its_width(words, font, width):
    assert Canvas((640, 360)).text(words, (0, 0), font=font, max_width=width).width <= width + 2


@pytest.mark.parametrize("words", ["W" * 200_000, "\0\x1b[2J\u202e\ud800" * 1000, "a\u0301" * 5000])
def test_huge_and_hostile_text_is_cut(words):
    canvas = Canvas((1280, 720))
    assert canvas.text(words, (0, 0), max_width=400).width <= 400
    assert len(canvas.wrap(words, 400, max_lines=3)) <= 3


@given(st.lists(st.text("abcWi", min_size=1, max_size=30), min_size=1, max_size=8))
def test_wrapping_loses_no_letter(words):
    lines = text.wrap(" ".join(words), "regular", 18, 150, 99)
    assert "".join(lines).replace(" ", "") == "".join(words)
    assert all(text.width(line, "regular", 18) <= 150 for line in lines)


def test_bold_is_a_heavier_face():
    def ink(font):
        return pygame.surfarray.array_alpha(text.render("beat", font, 40, theme.TEXT)).sum()

    assert ink("regular") < ink("bold") < ink("black")
    assert ink("mono") < ink("mono_bold")


@given(st.integers(1, 90), st.integers(1, 90), st.integers(1, 20))
def test_a_stretched_box_equals_one_computed_whole(width, height, radius):
    whole = sprites.coverage(sprites.box_distance(width, height, min(radius, width / 2, height / 2))) * 255
    stretched = pygame.surfarray.array_alpha(sprites.box(width, height, radius, theme.TEXT, 1, None, 1))
    assert np.abs(stretched - whole).max() <= 1


def test_the_backdrop_moves_with_the_beat_unless_it_is_still():
    def at(beat, still):
        canvas = Canvas((640, 360))
        draw_backdrop(canvas, beat, still)
        return pixels(canvas)

    assert np.array_equal(at(3.0, True), at(3.5, True))
    assert np.array_equal(at(3.5, False), at(3.5, False))
    assert 0 < np.abs(at(3.0, False) - at(3.99, False)).mean() < 0.03 * 255  # it moves, and is far from a flash


def test_a_glide_keeps_its_pace_at_any_frame_rate():
    def after_a_fifth_of_a_second(frames):
        glide = Glide(0.1)
        glide.toward(0, 0)
        return [glide.toward(1, 0.2 * (frame + 1) / frames) for frame in range(frames)][-1]

    assert after_a_fifth_of_a_second(3) == pytest.approx(after_a_fifth_of_a_second(48))


@pytest.mark.parametrize("vision", COLOUR_BLIND)
@pytest.mark.parametrize("colors", [theme.LANES, theme.JUDGEMENTS, theme.TIMING])
def test_colours_stay_apart_for_the_colour_blind(vision, colors):
    seen = np.clip((np.array(list(colors.values())) / 255) ** 2.2 @ np.array(vision).T, 0, 1) ** (1 / 2.2)
    assert min(np.linalg.norm(a - b) for index, a in enumerate(seen) for b in seen[:index]) > 0.2


@pytest.mark.parametrize("lanes", range(3, 8))
def test_lane_colours_mirror_and_differ_within_a_hand(lanes):
    colors = [theme.lane_color(lane, lanes) for lane in range(lanes)]
    assert colors == colors[::-1]
    assert all(colors[lane] != colors[lane + 1] for lane in range((lanes - 1) // 2))


def test_a_letter_that_the_font_lacks_comes_from_the_system_else_is_a_dot(monkeypatch):
    def drawn(character):
        glyphs._drawn_as.cache_clear()
        return pygame.image.tobytes(glyphs._drawn.__wrapped__(character, "regular", 20).image, "RGBA")

    corner = "╔"  # which only the theme's font for code has
    monkeypatch.setattr(glyphs, "_system_faces", lambda: [glyphs._theme_face("mono")])
    assert drawn(corner) != drawn("·")
    monkeypatch.setattr(glyphs, "_system_faces", list)
    assert drawn(corner) == drawn("·")
