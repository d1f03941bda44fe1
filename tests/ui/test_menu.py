from types import SimpleNamespace

import pytest

from livebeat.ui.canvas import Canvas
from livebeat.ui.input import Action, Event, Kind
from livebeat.ui.menu import Button, Choice, Item, Menu, Slider
from livebeat.ui.overlays import Dialog


def act(menu, *actions):
    return [menu.handle(Event(Kind.PAD, action=action)) for action in actions]


def draw(menu, now=0):
    menu.draw(Canvas((640, 360)), (0, 0, 600, 250), now)


@pytest.fixture
def form():
    form = SimpleNamespace(presses=[], mode="a", volume=0.5)
    form.menu = Menu(
        [
            Button("Go", lambda: form.presses.append("go")),
            Choice("Mode", "abc", lambda: form.mode, lambda mode: setattr(form, "mode", mode)),
            Slider("Volume", 0, 1, 0.1, lambda: form.volume, lambda volume: setattr(form, "volume", volume)),
        ]
    )
    draw(form.menu)
    return form


def test_actions_work_every_kind_of_row(form):
    act(form.menu, Action.CONFIRM, Action.DOWN, Action.LEFT, Action.DOWN, Action.RIGHT, Action.RIGHT)
    assert (form.presses, form.mode, form.volume) == (["go"], "c", 0.7)
    act(form.menu, *[Action.RIGHT] * 9)
    assert form.volume == 1


def test_what_a_menu_has_no_use_for_is_left_to_the_scene(form):
    assert act(form.menu, Action.LEFT, Action.BACK) == [False, False]
    assert act(Menu([]), Action.DOWN, Action.CONFIRM) == [False, False]


def test_a_press_wraps_round_but_a_held_key_stops_at_the_end(form):
    act(form.menu, Action.UP)
    form.menu.handle(Event(Kind.KEY, action=Action.DOWN, repeat=True))
    assert form.menu.index == 2


def test_the_mouse_clicks_and_drags(form):
    for kind, down, pos in [
        (Kind.CLICK, True, (50, 20)),
        (Kind.CLICK, False, (50, 20)),
        (Kind.CLICK, True, (400, 120)),
        (Kind.POINT, True, (300, 20)),
        (Kind.CLICK, False, (300, 20)),
        (Kind.POINT, True, (480, 120)),
    ]:
        form.menu.handle(Event(kind, down=down, pos=pos))
    assert (form.presses, form.volume) == (["go"], 0)


def test_a_long_list_draws_only_what_is_in_view():
    drawn = []

    class Row(Item):
        def draw(self, canvas, row, selected):
            drawn.append(self.label)

    menu = Menu([Row(str(number)) for number in range(1000)])
    act(menu, Action.END)
    draw(menu)
    assert drawn == ["995", "996", "997", "998", "999"]


def test_a_dialog_is_answered_no_by_going_back():
    dialog = Dialog("Sure?", "", ("Yes", "No"), ("yes", "no"))
    answers = [dialog.answer(Event(Kind.KEY, action=action)) for action in (Action.CONFIRM, Action.BACK, Action.RIGHT)]
    assert answers == ["yes", "no", None]
    assert dialog.answer(Event(Kind.KEY, action=Action.CONFIRM)) == "no"
