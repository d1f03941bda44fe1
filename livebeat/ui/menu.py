"""A list of buttons, choices and sliders that works by keyboard, mouse and gamepad."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pygame import FRect
from pygame.typing import RectLike

from livebeat.ui import theme
from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.motion import Glide, clamp

_PADDING = 20
_ROW_GAP = 6
_DETAIL = theme.mix(theme.FAINT, theme.MUTED, 0.5)


def stepped[T](options: Iterable[T], chosen: T, steps: int) -> T:
    """The option so many steps on, going round. From one that is not among them, it is the first."""
    ring = list(options)
    return ring[(ring.index(chosen) + steps) % len(ring) if chosen in ring else 0]


@dataclass
class Item:
    """A row. Subclass it and override `draw` for a row with its own look."""

    label: str

    def activate(self) -> None:
        """Enter, or the pad's A."""

    def adjust(self, steps: int) -> bool:
        """Left or right. Returns whether the row has a use for it."""
        return False

    def click(self, x: float, row: FRect) -> None:
        self.activate()

    def drag(self, x: float, row: FRect) -> None:
        """The mouse moved with its button down, after a click on this row."""

    def draw(self, canvas: Canvas, row: FRect, selected: bool) -> None:
        color, font = (theme.TEXT, "bold") if selected else (theme.MUTED, "regular")
        at = row.left + _PADDING, row.centery
        canvas.text(self.label, at, _text_size(row), color, font, "midleft", row.width - 2 * _PADDING)


def _text_size(row: FRect) -> float:
    return min(24, round(row.height * 0.42))


def _control(row: FRect) -> FRect:
    """Where a row's value goes."""
    return FRect(row.left + row.width * 0.5, row.top, row.width * 0.5 - _PADDING, row.height)


@dataclass
class Button(Item):
    action: Callable[[], object]
    detail: str | Callable[[], str] = ""  # shown at the right

    def activate(self) -> None:
        self.action()

    def draw(self, canvas: Canvas, row: FRect, selected: bool) -> None:
        super().draw(canvas, row, selected)
        detail, area = self.detail() if callable(self.detail) else self.detail, _control(row)
        color = theme.ACCENT if selected else _DETAIL
        canvas.text(detail, area.midright, min(16, _text_size(row) - 2), color, anchor="midright", max_width=area.width)


@dataclass
class Choice[T](Item):
    options: Sequence[T]
    get: Callable[[], T]
    set: Callable[[T], object]
    show: Callable[[T], str] = str

    def activate(self) -> None:
        self.adjust(1)

    def adjust(self, steps: int) -> bool:
        self.set(stepped(self.options, self.get(), steps))
        return True

    def click(self, x: float, row: FRect) -> None:
        area = _control(row)
        self.adjust(-1 if area.left - _PADDING <= x < area.left + area.width / 3 else 1)

    def draw(self, canvas: Canvas, row: FRect, selected: bool) -> None:
        super().draw(canvas, row, selected)
        area, size = _control(row), _text_size(row) - 1
        color = theme.ACCENT if selected else theme.TEXT
        canvas.text(self.show(self.get()), area.center, size, color, "bold", "center", area.width - 44)
        for arrow, anchor in (("‹", "midleft"), ("›", "midright")):
            at = getattr(area.move(0, -2), anchor)
            canvas.text(arrow, at, size + 6, theme.ACCENT if selected else theme.FAINT, "bold", anchor)


def toggle(label: str, get: Callable[[], bool], set: Callable[[bool], object]) -> Choice[bool]:
    return Choice(label, (False, True), get, set, lambda on: "On" if on else "Off")


@dataclass
class Slider(Item):
    low: float
    high: float
    step: float
    get: Callable[[], float]
    set: Callable[[float], object]
    show: Callable[[float], str] = "{:g}".format

    def _choose(self, value: float) -> None:
        value = round(clamp(round(value / self.step) * self.step, self.low, self.high), 6)
        if value != self.get():
            self.set(value)

    def adjust(self, steps: int) -> bool:
        self._choose(self.get() + steps * self.step)
        return True

    def _track(self, row: FRect) -> FRect:
        area = _control(row)
        return FRect(area.left, area.centery - 2, area.width - 88, 4)

    def click(self, x: float, row: FRect) -> None:
        self.drag(x, row)

    def drag(self, x: float, row: FRect) -> None:
        track = self._track(row)
        if track.left - 2 * _PADDING <= x <= track.right + 2 * _PADDING:
            self._choose(self.low + (x - track.left) / track.width * (self.high - self.low))

    def draw(self, canvas: Canvas, row: FRect, selected: bool) -> None:
        super().draw(canvas, row, selected)
        track, color = self._track(row), theme.ACCENT if selected else theme.MUTED
        filled = track.width * clamp((self.get() - self.low) / (self.high - self.low or 1))
        canvas.pill(track, theme.LINE)
        canvas.pill(track.move_to(width=filled), color)
        canvas.circle((track.left + filled, track.centery), 7, theme.TEXT if selected else color)
        color = theme.ACCENT if selected else theme.TEXT
        canvas.text(self.show(self.get()), _control(row).midright, _text_size(row) - 2, color, "bold", "midright")


class Menu:
    """Scrolls when its items do not fit, and draws only those in view. `items` and `index` may be set at any time."""

    def __init__(
        self,
        items: Sequence[Item],
        row_height: float = 50,
        on_move: Callable[[], object] = lambda: None,
        hover_selects: bool = True,
    ) -> None:
        """Without `hover_selects`, a first click selects a row and a second one activates it."""
        self.items = items
        self.index = 0
        self.row_height = row_height
        self._on_move = on_move
        self._hover_selects = hover_selects
        self._top = 0  # the first row in view
        self._rows_in_view = 1
        self._places: dict[int, FRect] = {}
        self._dragged: tuple[Item, FRect] | None = None
        self._scroll, self._cursor = Glide(), Glide(0.035)

    @property
    def selected(self) -> Item | None:
        return self.items[min(self.index, len(self.items) - 1)] if self.items else None

    def select(self, index: int) -> None:
        index = max(0, min(index, len(self.items) - 1))
        if index != self.index:
            self.index = index
            self._on_move()

    def handle(self, event: Event) -> bool:
        """Returns whether the event was used."""
        item = self.selected
        if item is None:
            return False
        moves = {
            Action.UP: -1,
            Action.DOWN: 1,
            Action.PAGE_UP: -self._rows_in_view,
            Action.PAGE_DOWN: self._rows_in_view,
            Action.HOME: -len(self.items),
            Action.END: len(self.items),
        }
        if event.action in moves:
            wraps = event.action in (Action.UP, Action.DOWN) and not event.repeat
            index = self.index + moves[event.action]
            self.select(index % len(self.items) if wraps else index)
        elif event.action in (Action.LEFT, Action.RIGHT):
            return item.adjust(-1 if event.action is Action.LEFT else 1)
        elif event.action is Action.CONFIRM:
            item.activate()
        elif event.kind is Kind.WHEEL:
            self.select(self.index - event.wheel)
        else:
            return event.kind in (Kind.POINT, Kind.CLICK) and not event.action and self._point(event)
        return True

    def _point(self, event: Event) -> bool:
        if self._dragged and event.kind is Kind.POINT:
            self._dragged[0].drag(event.pos[0], self._dragged[1])
            return True
        self._dragged = None
        index = next((index for index, row in self._places.items() if row.collidepoint(event.pos)), None)
        if index is None or index >= len(self.items) or not event.down:
            return False
        acts = self._hover_selects or index == self.index
        if self._hover_selects or event.kind is Kind.CLICK:
            self.select(index)
        if acts and event.kind is Kind.CLICK:
            self._dragged = self.items[index], self._places[index]
            self.items[index].click(event.pos[0], self._places[index])
        return True

    def draw(self, canvas: Canvas, rect: RectLike, now: float) -> None:
        rect, count = FRect(rect), len(self.items)
        self._places = {}
        if not count:
            return
        self.index = min(self.index, count - 1)
        self._rows_in_view = shown = max(1, int((rect.height + _ROW_GAP) / self.row_height))
        self._top = max(0, min(max(self._top, self.index - shown + 1), self.index, count - shown))
        top = self._scroll.toward(self._top, now)

        def row_at(index: float) -> FRect:
            return FRect(rect.left, rect.top + (index - top) * self.row_height, rect.width, self.row_height - _ROW_GAP)

        cursor = row_at(clamp(self._cursor.toward(self.index, now), top, top + shown - 1))
        canvas.halo(cursor, theme.VIOLET, 0.25, 18, 10)
        canvas.panel(cursor, theme.RAISED, theme.VIOLET, 10, 0.95)
        canvas.pill((cursor.left + 7, cursor.top + cursor.height * 0.27, 3, cursor.height * 0.46), theme.ACCENT)
        view = rect.move_to(height=shown * self.row_height - _ROW_GAP)
        with canvas.clipped(view):
            for index in range(int(top), min(count, int(top) + shown + 1)):
                row = row_at(index)
                self.items[index].draw(canvas, row, index == self.index)
                if view.collidepoint(row.center):
                    self._places[index] = row
        if count > shown:
            length = max(24, view.height * shown / count)
            canvas.pill((view.right + 8, view.top, 3, view.height), theme.LINE, 0.4)
            y = view.top + (view.height - length) * top / (count - shown)
            canvas.pill((view.right + 8, y, 3, length), theme.MUTED)
