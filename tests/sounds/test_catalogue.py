import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from livebeat.sounds.catalogue import KIT_PIECES, Kind, banks, lookup, names


@pytest.mark.parametrize(
    ("name", "kind", "role", "synth"),
    [
        ("bd", Kind.DRUM, "kick", None),
        ("OH", Kind.DRUM, "open_hat", None),
        ("piano", Kind.PITCHED, "", None),
        ("gm_cello", Kind.SUSTAINED, "", None),
        ("gm_marimba", Kind.PITCHED, "", None),
        ("woodblock", Kind.DRUM, "perc", None),
        ("saw", Kind.SUSTAINED, "", "sawtooth"),
        ("white", Kind.DRUM, "noise", "white"),
        ("sbd", Kind.DRUM, "kick", "sbd"),
    ],
)
def test_known_names(name, kind, role, synth):
    sound = lookup(name)
    assert (sound.name, sound.kind, sound.role, sound.synth, sound.known) == (name.lower(), kind, role, synth, True)


def test_general_midi_is_complete():
    # Its 128 programs, of which the first four, all pianos, share one name.
    assert len([name for name in names() if name.startswith("gm_")]) == 125


@pytest.mark.parametrize(
    ("bank", "kit"),
    [("RolandTR909", "tr909"), ("TR808", "tr808"), ("Linn", "linn"), ("9000", "linn"), ("AlesisHR16", "studio")],
)
def test_a_bank_chooses_a_kit_however_it_is_written(bank, kit):
    sound = lookup("sd", bank)
    assert (sound.name, sound.kit, sound.role, sound.known) == (f"{bank.lower()}_sd", kit, "snare", True)
    assert lookup(f"{bank}_sd") == sound


def test_every_bank_has_every_piece():
    assert all(lookup(piece, bank).known for bank in banks() for piece in KIT_PIECES)


def test_a_bank_may_be_the_first_part_of_any_name():
    assert lookup("thom", "mridangam") == lookup("mridangam_thom")


@pytest.mark.parametrize(
    ("name", "bank", "stand_in"),
    [
        ("my_kick2", None, "bd"),
        ("bassdrum_soft", None, "bd"),
        ("sn", None, "sd"),
        ("808oh", None, "tr808 oh"),
        ("808", None, "tr808 bd"),
        ("hh", "nobody", "hh"),
        ("kick", "tr909", "tr909 bd"),
        ("breaks165", None, "break"),
        ("darkpad", None, "pad warm"),
        ("myvox", None, "voice oohs"),
        ("gtr", None, "electric guitar clean"),
        ("bass3", None, "electric bass finger"),
        ("gm_harp", None, "orchestral harp"),
        ("gm_electric_piano_1", None, "epiano1"),
        ("gm_violins", None, "violin"),
        ("wt_anything", None, "wavetable"),
        ("wt_kick", None, "wavetable"),
        ("hi_hat_open", None, "oh"),
        ("wt_flute", None, "flute"),
        ("sawtooth", "tr909", "sawtooth"),
    ],
)
def test_a_stand_in_is_chosen_from_the_name(name, bank, stand_in):
    sound = lookup(name, bank)
    assert (sound.known, sound.stand_in) == (False, stand_in)


def test_a_short_word_counts_only_on_its_own():
    assert lookup("abdomen").role != "kick"


@given(st.text(st.characters()), st.none() | st.text(st.characters()))
def test_any_name_has_something_to_play(name, bank):
    sound = lookup(name, bank)
    assert bool(sound.patch) != bool(sound.synth)
    assert bool(sound.role) == (sound.kind is Kind.DRUM)
    assert pickle.loads(pickle.dumps(sound)) == sound


def test_looking_up_loads_no_audio_library():
    script = "import sys, livebeat.sounds.catalogue as c; c.lookup('x'); print({'numpy', 'pyo'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
