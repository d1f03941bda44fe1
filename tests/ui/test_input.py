import pygame
import pytest

from livebeat.ui.input import Action, Kind, Translator


def key(code, down=True):
    return pygame.event.Event(pygame.KEYDOWN if down else pygame.KEYUP, key=code, scancode=code % 512, mod=0)


def axis(number, value):
    return pygame.event.Event(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=number, value=value)


def translate(translator, now, *events):
    return list(translator.translate([(now, event) for event in events], 2.0, now))


@pytest.mark.parametrize(
    ("loss", "kind"), [(pygame.WINDOWFOCUSLOST, Kind.FOCUS_LOST), (pygame.CONTROLLERDEVICEREMOVED, Kind.PAD_LOST)]
)
def test_a_loss_comes_before_the_key_ups_that_it_causes(loss, kind):
    events = translate(Translator(), 1, key(pygame.K_d, False), pygame.event.Event(loss))
    assert [event.kind for event in events] == [kind, Kind.KEY]


def test_an_event_keeps_its_stamp_however_late_it_is_read():
    (event,) = Translator().translate([(5.0, key(pygame.K_RETURN))], 1, 9.0)
    assert (event.time, event.action) == (5.0, Action.CONFIRM)


def test_a_held_arrow_repeats_until_it_is_let_go():
    translator = Translator()
    translate(translator, 0, key(pygame.K_DOWN))
    assert translate(translator, 0.2) == []
    assert [(event.action, event.repeat) for event in translate(translator, 0.4)] == [(Action.DOWN, True)]
    translate(translator, 0.41, key(pygame.K_DOWN, False))
    assert translate(translator, 2) == []


def test_enter_never_repeats():
    translator = Translator()
    translate(translator, 0, key(pygame.K_RETURN))
    assert translate(translator, 2) == []


def test_a_trembling_stick_presses_once():
    values = (9000, 17000, 15000, 17000, 32767, 0, -32768)
    events = translate(Translator(), 0, *(axis(pygame.CONTROLLER_AXIS_LEFTY, value) for value in values))
    assert [(event.button, event.down, event.action) for event in events] == [
        ("stick_down", True, Action.DOWN),
        ("stick_down", False, None),
        ("stick_up", True, Action.UP),
    ]


def test_an_unplugged_pad_stops_repeating():
    translator = Translator()
    translate(translator, 0, axis(pygame.CONTROLLER_AXIS_LEFTY, 32767))
    translate(translator, 0.1, pygame.event.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=0))
    assert translate(translator, 2) == []


def test_the_pointer_is_in_layout_units():
    (event,) = translate(Translator(), 0, pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(200, 100)))
    assert (event.kind, event.pos) == (Kind.CLICK, (100, 50))


def test_a_touchpad_scrolls_by_the_notch_that_its_fractions_add_up_to():
    (event,) = translate(Translator(), 0, pygame.event.Event(pygame.MOUSEWHEEL, y=-1, precise_y=-0.1))
    assert (event.kind, event.wheel) == (Kind.WHEEL, -1)
