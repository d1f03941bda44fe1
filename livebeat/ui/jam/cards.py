"""What a jam tells in words: its keys, the lesson, a question, suggestions, and help on a word."""

from collections.abc import Callable

from pygame import FRect

from livebeat.language.completion import Suggestion
from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.hints import draw_hints, draw_key
from livebeat.ui.jam.lesson import steps
from livebeat.ui.jam.remarks import Remark
from livebeat.ui.menus.page import draw_caption
from livebeat.ui.overlays import Dialog

Link = Callable[[FRect, str], None]  # makes a click on an area do what a key does

LESSON_HEIGHT = 268
KEYS = {
    "Music": {
        "Ctrl+Enter": "Play what is written",
        "Ctrl+.": "Stop",
        "Ctrl+M": "Mute the track at the cursor",
        "Ctrl+Shift+M": "Solo it",
        "Ctrl+1…9": "Mute a track; with Shift, solo",
        "F5": "Edits at once, or on the next cycle",
        "Ctrl+S": "Save to the song list",
    },
    "Play along and learn": {
        "F2": "Switch between typing and playing",
        "Start": "A gamepad joins, or leaves",
        "F4": "Difficulty",
        "F3": "Lesson, and its next step",
        "F1": "These keys",
        "Esc": "Back",
    },
    "Editing": {
        "Ctrl+Space": "Suggest words, sounds, scales",
        "Tab": "Take a suggestion, or indent",
        "Shift+Tab": "Indent less",
        "Ctrl+/": "Comment out, or back in",
        "Ctrl+D": "Duplicate the line",
        "Ctrl+Z": "Undo; with Shift, redo",
        "Ctrl+C": "Copy; Ctrl+X cuts",
        "Ctrl+V": "Paste code or a share link",
        "Ctrl+A": "Select all",
        "Ctrl+← →": "Move by words; Shift selects",
        "F7": "Go to the next problem",
        "Ctrl+Wheel": "Larger or smaller type",
    },
}
_SUGGESTION_ROWS, _SUGGESTION_HEIGHT, _NAMES_WIDTH, _HELP_WIDTH = 7, 25, 190, 330


def rehearse(canvas: Canvas) -> None:
    """Draws once what comes up during typing, so that no key has to wait for its type and its panels."""
    word = Suggestion("s", "s", "s", "s")
    draw_suggestions(canvas, [word], 0, FRect(), canvas.rect)
    draw_word_help(canvas, canvas.rect, word)


def draw_links(canvas: Canvas, hints: list[tuple[str, str]], center: tuple[float, float], link: Link) -> None:
    for place, (key, _) in zip(draw_hints(canvas, hints, center), hints, strict=True):
        link(place, key)


def draw_keys(canvas: Canvas, card: FRect) -> None:
    canvas.panel(card, theme.PANEL, theme.VIOLET, 16, 1)
    title = canvas.text("Keys", (card.left + 28, card.top + 40), 28, theme.TEXT, "black", "midleft")
    canvas.text(
        "On macOS, Cmd works as Ctrl.", (title.right + 16, title.centery + 4), 14, theme.FAINT, anchor="midleft"
    )
    x, y = card.left + 28, card.top + 96
    for heading, keys in KEYS.items():
        if heading == "Editing":
            x, y = card.centerx + 24, card.top + 96
        draw_caption(canvas, heading, (x, y))
        for key, meaning in keys.items():
            y += 34
            draw_key(canvas, key, (x, y), 12, "midleft")
            canvas.text(meaning, (x + 104, y), 15, theme.TEXT, anchor="midleft")
        y += 50


def draw_lesson(canvas: Canvas, card: FRect, index: int) -> None:
    step, count, left, width = steps()[index], len(steps()), card.left + 22, card.width - 44
    canvas.panel(card, theme.PANEL, theme.VIOLET, 16, 1)
    draw_caption(canvas, f"Lesson {index + 1} of {count}", (left, card.top + 24))
    for each in range(count):
        dash = FRect(card.right - 22 - (count - each) * 18 + 4, card.top + 22, 14, 4)
        canvas.pill(dash, theme.ACCENT if each <= index else theme.LINE)
    canvas.text(step.title, (left, card.top + 54), 24, theme.TEXT, "black", "midleft", width)
    y = canvas.paragraph(step.text, (left, card.top + 78), width, 15, max_lines=4)
    end = canvas.paragraph(step.task, (left + 14, y + 10), width - 14, 15, theme.ACCENT, "bold", max_lines=2)
    canvas.pill((left, y + 11, 3, end - y - 15), theme.ACCENT)


def lesson_hints(index: int) -> list[tuple[str, str]]:
    onward = [("F3", "Next")] if index + 1 < len(steps()) else []
    return [*([("Shift+F3", "Back")] if index else []), *onward, ("Esc", "Back to my jam")]


def offer_height(canvas: Canvas, offer: Dialog, width: float) -> float:
    return 84 + 20.3 * len(_offer_lines(canvas, offer, width))


def _offer_lines(canvas: Canvas, offer: Dialog, width: float) -> list[str]:
    return list(filter(None, canvas.wrap(offer.detail, width - 40, 14)))


def draw_offer(canvas: Canvas, card: FRect, offer: Dialog, link: Link) -> None:
    """A question that waits, and takes no key but its own two."""
    canvas.panel(card, theme.mix(theme.PANEL, theme.GOLD, 0.07), theme.GOLD, 12, 1)
    canvas.text(offer.question, (card.left + 20, card.top + 23), 17, theme.TEXT, "bold", "midleft", card.width - 40)
    for index, line in enumerate(_offer_lines(canvas, offer, card.width)):
        canvas.text(line, (card.left + 20, card.top + 38 + 20.3 * index), 14, theme.MUTED)
    x = card.left + 20
    for key, label in zip(("F8", "F9"), offer.labels, strict=True):
        cap = draw_key(canvas, key, (x, card.bottom - 24), 12, "midleft")
        words = canvas.text(label, (cap.right + 8, cap.centery), 14, theme.GOLD, "bold", "midleft")
        link(cap.union(words).inflate(12, 12), key)
        x = words.right + 28


def draw_suggestions(
    canvas: Canvas, suggestions: list[Suggestion], selected: int, word: FRect, room: FRect
) -> dict[int, FRect]:
    """Under the word, or over it. Returns where each suggestion in view is."""
    count = len(suggestions)
    card = FRect(
        word.left - 14, word.bottom + 2, _NAMES_WIDTH + _HELP_WIDTH, _SUGGESTION_ROWS * _SUGGESTION_HEIGHT + 12
    )
    if card.bottom > room.bottom:
        card.bottom = word.top - 2
    card.clamp_ip(room)
    canvas.panel(card, theme.PANEL, theme.VIOLET, 10, 1)
    canvas.fill((card.left + _NAMES_WIDTH, card.top + 1, 1, card.height - 2), theme.RAISED)
    first = max(0, min(selected - _SUGGESTION_ROWS // 2, count - _SUGGESTION_ROWS))
    places = {}
    for index in range(first, min(first + _SUGGESTION_ROWS, count)):
        y = card.top + 6 + (index - first) * _SUGGESTION_HEIGHT
        row = places[index] = FRect(card.left + 6, y, _NAMES_WIDTH - 12, _SUGGESTION_HEIGHT)
        if chosen := index == selected:
            canvas.panel(row, theme.RAISED, None, 6, 1)
            canvas.text("Tab", (row.right - 8, row.centery), 11, theme.MUTED, "bold", "midright")
        name, color = suggestions[index].name, theme.ACCENT if chosen else theme.MUTED
        canvas.text(name, (row.left + 8, row.centery), 15, color, "mono", "midleft", row.width - 40)
    word_help, left, width = suggestions[selected], card.left + _NAMES_WIDTH + 14, _HELP_WIDTH - 28
    canvas.text(word_help.signature, (left, card.top + 10), 14, theme.TEXT, "mono", max_width=width)
    y = canvas.paragraph(word_help.description, (left, card.top + 36), width, 13, max_lines=4)
    canvas.paragraph(word_help.example, (left, y + 8), width, 12, theme.SYNTAX["string"], "mono", max_lines=3)
    return places


def draw_word_help(canvas: Canvas, area: FRect, word: Suggestion) -> None:
    name = canvas.text(word.signature, (area.left, area.top + 19), 14, theme.SYNTAX["function"], "mono", "midleft", 300)
    room = area.right - name.right - 12
    canvas.text(word.description, (name.right + 12, name.centery), 14, theme.MUTED, anchor="midleft", max_width=room)
    example = " ".join(word.example.split())
    canvas.text(example, (area.left, area.top + 41), 13, theme.FAINT, "mono", "midleft", area.width)


def draw_remark(canvas: Canvas, area: FRect, remark: Remark, line: int, count: int) -> None:
    canvas.text(f"Line {line}", (area.left, area.top + 19), 14, remark.color, "bold", "midleft")
    hint = f"F7 · {count} in all" if count > 1 else "F7 finds it"
    canvas.text(hint, (area.left, area.top + 40), 11, theme.FAINT, "bold", "midleft")
    canvas.paragraph(remark.message, (area.left + 78, area.top + 10), area.width - 78, 14, theme.TEXT, max_lines=2)
