import pickle

import pytest

import livebeat

PARTS = 'const kick = s("bd"), hats = s("hh*2"), bass = s("sine")\n'


@pytest.mark.parametrize(
    "calls",
    [
        "cpm(33).room(.3)",
        "jux(rev)",
        'gain("1 2")',
        'struct("x*3")',
        "ply(2)",
        "chop(2)",
        'restart("<x@2>")',
        "sometimes(fast(2))",
        'add.out(n("0 1"))',
        "shuffle(2)",
        'arp("0")',
        "withHap(hap => hap)",
        'slice(2, "0 1")',
    ],
)
def test_a_branch_keeps_its_track_through_a_transform(calls):
    events = livebeat.loads(f"{PARTS}stack(kick, hats).{calls}").events(0, 4)
    assert {(event.value["s"], event.track) for event in events} == {("bd", "kick"), ("hh", "hats")}


def test_a_variable_is_the_same_track_in_every_section():
    song = livebeat.loads(f"{PARTS}arrange([1, kick], [1, stack(hats, kick.fast(2))], [1, stack(bass, hats)])")
    assert {(event.value["s"], event.track) for event in song.events(0, 3)} == {
        ("bd", "kick"),
        ("hh", "hats"),
        ("sine", "bass"),
    }


@pytest.mark.parametrize(("calls", "cycles"), [("room(.2)", 12), ("slow(2).jux(rev)", 24), ("cpm(60).gain(rand)", 6)])
def test_the_arrangements_length_follows_its_speed(calls, cycles):
    assert livebeat.loads(f"{PARTS}arrange([4, kick], [8, hats]).{calls}").arrangement_cycles == cycles


def test_an_event_knows_the_tokens_that_made_it():
    code = 's("bd <sd cp>").gain("0.5 0.8").fast("2")'
    event = livebeat.loads(code).events(0, 1)[3]
    assert sorted(code[start:end] for start, end in event.locations) == ["0.8", "2", "cp"]


def test_a_tagged_event_can_be_sent_to_another_process():
    events = livebeat.loads('s("bd").withContext(notes => ({ ...notes, change: x => x }))').events(0, 1)
    assert pickle.loads(pickle.dumps(events)) == events
