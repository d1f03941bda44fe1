"""Toasts and the yes-or-no dialog, which lie over any scene."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pygame import FRect

from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.motion import ease_out
from livebeat.ui.theme import Color

_SLIDE_SECONDS = 0.25
_MOST_TOASTS, _MOST_LINES = 4, 12


@dataclass
class _Toast:
    message: str
    color: Color
    seconds: float
    shown_at: float | None = None


class Toasts:
    """Short messages in the bottom right corner."""

    def __init__(self) -> None:
        self._toasts: list[_Toast] = []

    @property
    def messages(self) -> list[str]:
        return [toast.message for toast in self._toasts]

    def add(self, message: str, color: Color) -> None:
        if message not in self.messages:
            self._toasts.append(_Toast(message, color, min(10, 2.5 + len(message) / 22)))

    def draw(
        self, canvas: Canvas, now: float, text_width: float, still: bool, corner: tuple[float, float] | None = None
    ) -> None:
        right, bottom = corner or (canvas.width, canvas.height - 60)
        for toast in self._toasts[:_MOST_TOASTS]:
            if toast.shown_at is None:
                toast.shown_at = now
            age = now - toast.shown_at
            if age > toast.seconds:
                self._toasts.remove(toast)
                continue
            lines = canvas.wrap(toast.message, text_width, 14, max_lines=_MOST_LINES)
            width = max(canvas.text_width(line, 14) for line in lines) + 42
            slide = 0 if still else 1 - ease_out(min(age, toast.seconds - age) / _SLIDE_SECONDS)
            card = FRect(0, 0, width, len(lines) * 20.3 + 22)
            card.bottomright = right - 16 + slide * (width + 16), bottom
            canvas.panel(card, theme.RAISED, theme.mix(theme.LINE, toast.color, 0.4), 10, 0.96)
            canvas.pill((card.left + 11, card.top + 12, 3, card.height - 24), toast.color)
            canvas.paragraph(
                toast.message, (card.left + 26, card.top + 12), text_width, 14, theme.TEXT, max_lines=_MOST_LINES
            )
            bottom = card.top - 8


@dataclass
class Dialog:
    """Takes the input until it is answered. The scene behind it goes on."""

    question: str
    detail: str
    labels: tuple[str, str]  # yes, no
    actions: tuple[Callable[[], object], Callable[[], object]]
    index: int = 0
    _buttons: list[FRect] = field(default_factory=list)

    def answer(self, event: Event) -> Callable[[], object] | None:
        """What to do, if this event answers the question."""
        if event.action in (Action.LEFT, Action.RIGHT, Action.UP, Action.DOWN):
            self.index = 1 - self.index
        elif event.action is Action.BACK:
            return self.actions[1]
        elif event.action is Action.CONFIRM:
            return self.actions[self.index]
        elif event.kind in (Kind.POINT, Kind.CLICK):
            for index, button in enumerate(self._buttons):
                if button.collidepoint(event.pos):
                    self.index = index
                    return self.actions[index] if event.kind is Kind.CLICK and event.down else None
        return None

    def draw(self, canvas: Canvas) -> None:
        question = canvas.wrap(self.question, 480, 24, "bold", 3)
        detail = canvas.wrap(self.detail, 480, 16) if self.detail else ()
        card = FRect(0, 0, 560, 140 + len(question) * 35 + len(detail) * 23).move_to(center=canvas.rect.center)
        canvas.shade(0.45)
        canvas.halo(card, theme.VIOLET, 0.25, 50, 18)
        canvas.panel(card, radius=18, opacity=1)
        y = canvas.paragraph(self.question, (card.centerx, card.top + 30), 480, 24, theme.TEXT, "bold", "midtop", 3)
        canvas.paragraph(self.detail, (card.centerx, y + 6), 480, 16, anchor="midtop")
        self._buttons = [FRect(card.left + 40 + 248 * index, card.bottom - 76, 232, 46) for index in range(2)]
        for index, (label, button) in enumerate(zip(self.labels, self._buttons, strict=True)):
            fill, ink = (theme.ACCENT, theme.INK) if index == self.index else (theme.RAISED, theme.TEXT)
            canvas.panel(button, fill, None, 10, 1)
            canvas.text(label, button.center, 17, ink, "bold", "center", button.width - 20)
