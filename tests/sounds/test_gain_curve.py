import pytest

import livebeat
from livebeat.schedule.level import schedule_song
from tests.audio.helpers import between, rms, sound

NOTE = 'note("a4").s("sine").sustain(1).clip(.25)'
SQUARED, HALVED = "setGainCurve(x => x * x)\n", "setGainCurve(x => x / 2)\n"


def level(text, begin, end):
    return rms(between(sound(*schedule_song(livebeat.loads(text), 1).cues), begin, end))


# The level with each curve over the level without one, in Strudel's render of the same note.
@pytest.mark.parametrize(
    ("controls", "squared", "halved"),
    [
        ("", 0.8, 0.125),
        (".gain(.5).velocity(.5)", 0.25, 0.125),
        (".gain(1).postgain(.5)", 0.5, 0.125),
        (".gain(1).dry(.5)", 0.5, 0.063),
        (".gain(1).shape(.5)", 1.0, 0.083),
        ('.gain(1).shape(".5:.5")', 0.5, 0.083),
        ('.gain(1).distort("1:.5")', 0.5, 0.081),
        (".gain(1).tremolo(20).tremolodepth(.5)", 1.233, 0.154),
    ],
)
def test_levels_are_bent_as_in_strudel(controls, squared, halved):
    plain, *bent = (level(curve + NOTE + controls, 0.05, 0.45) for curve in ("", SQUARED, HALVED))
    assert [each / plain for each in bent] == pytest.approx([squared, halved], 0.02)


@pytest.mark.parametrize(("send", "ratio"), [(".delay(.5).delaytime(.6)", 0.5), (".room(.5)", 1.0)])
def test_the_echo_s_send_is_bent_and_the_room_s_is_not(send, ratio):
    text = f"{NOTE}.gain(1){send}"
    assert level(SQUARED + text, 0.6, 1) / level(text, 0.6, 1) == pytest.approx(ratio, 0.01)


def test_the_events_stay_as_written():
    assert [event.value for event in livebeat.loads(SQUARED + 's("bd").gain(.5)').events(0, 1)] == [
        {"s": "bd", "gain": 0.5}
    ]


@pytest.mark.parametrize("curve", ["2", "x => nothing(x)", "function again(x) { return again(x) }"])
def test_a_faulty_curve_is_an_error_on_its_line(curve):
    with pytest.raises(livebeat.SongError) as caught:
        schedule_song(livebeat.loads(f'$: s("bd")\nsetGainCurve({curve})'), 1)
    assert caught.value.line == 2


def test_a_curve_gives_the_same_levels_each_time():
    song = livebeat.loads('setGainCurve(x => x * Math.random())\ns("bd*4").gain(".3 .6")')
    assert song.heard_events(0, 1) == song.heard_events(0, 1)


def test_a_curves_work_counts_towards_the_levels_limit():
    curve = "setGainCurve(x => { for (let i = 0; i < 1000; i++) {}; return x })"
    with pytest.raises(livebeat.SongError, match="steps in a level"):
        schedule_song(livebeat.loads(f'{curve}\nsetcps(4)\ns("bd*2").gain(rand)'), 10_000)
