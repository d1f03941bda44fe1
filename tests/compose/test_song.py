import os
import re
import subprocess
import sys

import pytest

import livebeat
from livebeat.compose import material
from livebeat.compose.song import STYLES, compose
from livebeat.language.check import check
from tests.compose.levels import assert_finished


@pytest.mark.parametrize("style", STYLES)
def test_a_composed_song_is_a_finished_level_with_a_break(style):
    schedule = assert_finished(compose(style, 5))
    basses = {int(cue.cycle) // 8 for cue in schedule.cues if cue.track == "bass"}
    assert len(set(range(max(basses))) - basses) == 1


@pytest.mark.parametrize("style", material.STYLES.values(), ids=STYLES)
def test_every_pattern_and_sound_of_a_style_is_valid(style):
    drums = [*style.fills, *(kick for groove in style.grooves for kick in (groove.kick, groove.turn))]
    heads = {
        "lead": ['note("c5")'],
        "chords": [f'note("c4").struct("{stabs}")' for stabs in style.stabs],
        "bass": [f'n("{groove.bass}").scale("C2:minor")' for groove in style.grooves],
        "arp": [f'n("{arp}").scale("C4:minor")' for arp in style.arps],
        "drums": [f's("{bar}")' for bar in drums],
        "hats": [f's("{bar}")' for bar in style.hats],
    }
    tracks = [f"$: {head}{chain}" for track, each in heads.items() for head in each for chain in style.sounds[track]]
    assert check(livebeat.loads("\n".join(tracks)), 1) == []


def test_seeds_differ_in_tune_style_key_and_tempo():
    songs = [compose(None, seed) for seed in range(-20, 40)]
    patterns = {r"const hook = [^>]+": 58, r"// \w[\w ]+: ": 8, r", in \S+ \w+": 20, r"setcpm\(\d+": 25}
    for pattern, least in patterns.items():
        assert len({re.search(pattern, song)[0] for song in songs}) >= least
    assert max(len(line) for song in songs for line in song.splitlines()) <= 64


def test_a_seed_without_a_style_gives_one_styles_song():
    assert compose(None, 3) in [compose(style, 3) for style in STYLES]


def test_another_process_composes_the_same_text():
    code = "from livebeat.compose.song import compose; print(compose(None, 10**30), end='')"
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == compose(None, 10**30)
