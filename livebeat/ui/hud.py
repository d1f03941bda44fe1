"""What every mode shows around its view: the score, the judgement, the timing and the progress."""

import math
from functools import lru_cache

from pygame import FRect, Surface
from pygame.typing import Point

from livebeat.rules.judging import HITS, NOTE_JUDGEMENTS, Judgement, Windows
from livebeat.rules.score import COMBO_PER_MULTIPLIER, MAX_MULTIPLIER, Score
from livebeat.ui import sprites, text, theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.motion import clamp, ease_out, fade, pulse
from livebeat.ui.particles import draw_burst
from livebeat.ui.views.view import RECENT_SECONDS, Moment
from livebeat.wording import clock

_WORDS = {judgement: judgement.value for judgement in NOTE_JUDGEMENTS} | {Judgement.DROPPED: "miss"}
_JUDGEMENT_SECONDS = 0.6
_NOTED_ERROR_MS = 20  # inside this, early and late are not worth a word
_LEAST_COMBO = 4
_COMBO_MILESTONE = 50
_ERROR_BAR_WIDTH = 250
_MOST_ERROR_MARKS = 24
_LIFE_CELLS, _LOW_LIFE = 20, 0.3
_MOST_COUNTED = 4
_TALLY_WIDTH = 140
_RING_REACH = 68

# Few are kept of the figures that each hit changes, so that their memory is used again.
_figure = lru_cache(maxsize=16)(text.render_once)


def _judgement_word(canvas: Canvas, judgement: Judgement, fault: str = "") -> Surface:
    word = (fault or judgement).upper()
    return text.render_outlined(word, "black", canvas.pixels(25), theme.JUDGEMENTS[_WORDS[judgement]])


def _timing_word(canvas: Canvas, side: str) -> Surface:
    return text.render_outlined(side, "mono_bold", canvas.pixels(15), theme.TIMING[side])


def _multiplier_word(canvas: Canvas, multiplier: int) -> Surface:
    return text.render(f"×{multiplier}", "black", canvas.pixels(36), theme.multiplier_color(multiplier))


def _combo_word(canvas: Canvas, combo: int) -> Surface:
    return _figure(str(combo), "black", canvas.pixels(54), theme.TEXT)


def prepare_words(canvas: Canvas) -> None:
    """Sets the type now that a frame in the thick of the play would otherwise have to wait for."""
    for judgement in _WORDS:
        _judgement_word(canvas, judgement)
    for multiplier in range(1, MAX_MULTIPLIER + 1):
        _multiplier_word(canvas, multiplier)
    _timing_word(canvas, "early")
    _combo_word(canvas, _LEAST_COMBO)


def draw_judgement(canvas: Canvas, center: Point, moment: Moment, still: bool) -> None:
    """The latest judgement, early or late under it, and the combo above it."""
    x, y = center[0], center[1]
    age, verdict = next((each for each in reversed(moment.recent) if each[1].judgement in _WORDS), (math.inf, None))
    hop = 0 if still else 7 * fade(age, 0.16)
    if (combo := moment.rules.score.combo) >= _LEAST_COMBO:
        color = theme.multiplier_color(moment.rules.score.multiplier)
        if combo % _COMBO_MILESTONE == 0 and not still:
            draw_burst(canvas, (x, y - 56), color, age, combo, 40, 190, 0.8)
        canvas.blit(_combo_word(canvas, combo), (x, y - 56 - hop), "center", 0.55 + hop / 20)
    if verdict is None or age > _JUDGEMENT_SECONDS:
        return
    opacity, color = clamp((_JUDGEMENT_SECONDS - age) / 0.2), theme.JUDGEMENTS[_WORDS[verdict.judgement]]
    canvas.glow(center, (110, 34), color, 0.3 * opacity)
    canvas.blit(_judgement_word(canvas, verdict.judgement, verdict.fault), (x, y - hop / 2), "center", opacity)
    if verdict.error_ms is not None and abs(verdict.error_ms) > _NOTED_ERROR_MS:
        side = "early" if verdict.error_ms < 0 else "late"
        canvas.blit(_timing_word(canvas, side), (x, y + 26), "center", opacity)


def draw_count(canvas: Canvas, center: Point, count: int, beat: float, still: bool) -> None:
    """The count-in."""
    center = center[0], center[1] - 40
    if count > _MOST_COUNTED:
        canvas.text("Ready", center, 34, theme.MUTED, "black", "center")
        return
    canvas.glow(center, 130, theme.VIOLET, 0.4 if still else 0.25 + 0.45 * pulse(beat))
    if not still:
        canvas.circle(center, 52 + 2 * round(12 * ease_out(beat % 1)), theme.ACCENT, 2, pulse(beat))
    canvas.text(str(count), center, 76, theme.TEXT, "black", "center")


def _error_x(center: Point, error_ms: float, windows: Windows) -> float:
    return center[0] + error_ms / windows.good_ms * _ERROR_BAR_WIDTH / 2


def paint_error_bar(canvas: Canvas, center: Point, windows: Windows) -> None:
    for judgement, limit_ms in reversed(list(zip(HITS, windows, strict=True))):
        left, right = (_error_x(center, ms, windows) for ms in (-limit_ms, limit_ms))
        canvas.pill((left, center[1] - 2, right - left, 4), theme.mix(theme.INK, theme.JUDGEMENTS[judgement], 0.45))
    canvas.fill((center[0] - 0.5, center[1] - 9, 1, 18), theme.MUTED)
    for side, sign, anchor in (("early", -1, "midright"), ("late", 1, "midleft")):
        canvas.text(side, (center[0] + sign * (_ERROR_BAR_WIDTH / 2 + 10), center[1]), 11, theme.FAINT, "mono", anchor)


def draw_errors(canvas: Canvas, center: Point, moment: Moment) -> None:
    """A mark for each recent hit, and a pointer at their mean."""
    hits = [(age, each.judgement, each.error_ms) for age, each in moment.recent if each.error_ms is not None]
    hits = [hit for hit in hits if hit[1] in HITS][-_MOST_ERROR_MARKS:]
    windows, y = moment.rules.windows, center[1]
    for age, judgement, error_ms in hits:
        color = theme.mix(theme.PANEL, theme.JUDGEMENTS[judgement], 1 - age / RECENT_SECONDS)
        canvas.fill((_error_x(center, error_ms, windows) - 1, y - 7, 2, 14), color)
    if hits:
        x = _error_x(center, sum(hit[2] for hit in hits) / len(hits), windows)
        canvas.polygon([(x, y + 10), (x - 4, y + 16), (x + 4, y + 16)], theme.TEXT)


def draw_progress(canvas: Canvas, rect: FRect, share: float, seconds: float) -> None:
    """`seconds` is the whole length."""
    canvas.text(clock(share * seconds), rect.midleft, 12, theme.MUTED, "mono", "midleft")
    canvas.text(clock(seconds), rect.midright, 12, theme.FAINT, "mono", "midright")
    track = FRect(rect.left + 44, rect.centery - 1.5, rect.width - 88, 3)
    head = track.left + track.width * share, track.centery
    canvas.fill(track, theme.RAISED)
    canvas.fill(track.move_to(width=track.width * share), theme.ACCENT)
    canvas.glow(head, 16, theme.ACCENT, 0.6)
    canvas.circle(head, 4, theme.TEXT)


def _life_cell(column: FRect, cell: int) -> FRect:
    return FRect(column.right - _TALLY_WIDTH + cell * (_TALLY_WIDTH + 3) / _LIFE_CELLS, column.top + 290, 4, 12)


@lru_cache(maxsize=2)
def _life_sprites(canvas: Canvas, right: float, top: float, color: theme.Color) -> list[tuple[Surface, Point]]:
    cells = [canvas.area(_life_cell(FRect(right, top, 0, 0), cell)) for cell in range(_LIFE_CELLS)]
    return [(sprites.box(*cell.size, cell.width // 2, color, 1, None, 1), cell.topleft) for cell in cells]


def _tally_row(column: FRect, row: int) -> FRect:
    return FRect(column.right - _TALLY_WIDTH, column.top + 330 + row * 25, _TALLY_WIDTH, 25)


def paint_score(canvas: Canvas, column: FRect) -> None:
    """What stands still in the column beside the view."""
    canvas.text("SCORE", column.topright, 11, theme.MUTED, "bold", "topright")
    canvas.text("LIFE", _life_cell(column, 0).move(0, -19).topleft, 11, theme.MUTED, "bold")
    for cell in range(_LIFE_CELLS):
        canvas.pill(_life_cell(column, cell), theme.RAISED)
    for row, judgement in enumerate(NOTE_JUDGEMENTS):
        at = _tally_row(column, row).midleft
        canvas.text(judgement.title(), at, 14, theme.JUDGEMENTS[judgement], anchor="midleft")


def draw_score(canvas: Canvas, column: FRect, moment: Moment, still: bool) -> None:
    score, right, top = moment.rules.score, column.right, column.top
    points = _figure(str(score.points), "mono_bold", canvas.pixels(38), theme.TEXT)
    digits = canvas.blit(points, (right, top + 14), "topright")
    canvas.text("0" * (6 - len(str(score.points))), digits.topleft, 38, theme.LINE, "mono_bold", "topright")
    accuracy = f"{math.floor(score.accuracy * 1e4) / 1e4:.2%}"  # only a flawless play shows 100%
    canvas.blit(_figure(accuracy, "mono", canvas.pixels(20), theme.ACCENT), (right, top + 64), "topright")
    _draw_multiplier(canvas, (right - _TALLY_WIDTH / 2, top + 182), score, 0 if still else pulse(moment.beat))
    life = _life_sprites(canvas, right, top, theme.GOOD if score.life > _LOW_LIFE else theme.BAD)
    canvas.surface.fblits(life[: math.ceil(score.life * _LIFE_CELLS)])
    for row, judgement in enumerate(NOTE_JUDGEMENTS):
        count = _figure(str(score.counts[judgement]), "mono", canvas.pixels(15), theme.TEXT)
        canvas.blit(count, _tally_row(column, row).midright, "midright")


@lru_cache(maxsize=2)
def _ring(scale: float, color: theme.Color, filled: int) -> Surface:
    """Its steps are like those of the backdrop."""
    canvas = Canvas((round(2 * _RING_REACH * scale),) * 2, scale)
    x, y = canvas.rect.center
    canvas.circle((x, y), 52.5, theme.mix(theme.INK, color, 0.4), 1.5)
    for step in range(COMBO_PER_MULTIPLIER):
        angle = math.tau * step / COMBO_PER_MULTIPLIER
        place = x + 52 * math.sin(angle), y - 52 * math.cos(angle)
        if step < filled:
            canvas.glow(place, 16, color, 0.5)
        canvas.circle(place, 5.5 if step < filled else 3.5, color if step < filled else theme.LINE)
    return canvas.surface


def _draw_multiplier(canvas: Canvas, center: Point, score: Score, throb: float) -> None:
    """In a ring, which the combo fills on its way to the next multiplier."""
    color = theme.multiplier_color(score.multiplier)
    filled = COMBO_PER_MULTIPLIER if score.multiplier == MAX_MULTIPLIER else score.combo % COMBO_PER_MULTIPLIER
    canvas.glow(center, 72, color, (0.07 + 0.05 * throb) * score.multiplier)
    canvas.add(_ring(canvas.scale, color, filled), center)
    canvas.blit(_multiplier_word(canvas, score.multiplier), center, "center")
