import re
from itertools import pairwise

import pytest

import livebeat
from livebeat.compose.endless import CEILING_INDEX, CHAPTER, FIRST_BPM, TOP_BPM, section
from livebeat.pattern.tonal.notes import note_to_midi
from tests.compose.levels import sound_level


@pytest.mark.parametrize("index", [0, 1, 2, 3, 17, 30, CEILING_INDEX + 3, 10**12])
def test_a_section_is_eight_playable_bars(index):
    schedule = sound_level(section(9, index))
    assert (schedule.cycles, schedule.grid.beats_per_cycle) == (8, 4)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_tempo_climbs_gently_to_its_ceiling_and_no_style_comes_twice_running(seed):
    texts = [section(seed, index) for index in range(CEILING_INDEX + 12)]
    tempos = [int(re.search(r"setcpm\((\d+)", text)[1]) for text in texts]
    assert (tempos[0], tempos[CEILING_INDEX], tempos[-1]) == (FIRST_BPM, TOP_BPM, TOP_BPM)
    assert all(0 <= after - before <= 2 for before, after in pairwise(tempos))
    styles = [re.search(r"Section \d+: (\w+)", text)[1] for text in texts[:: len(CHAPTER)]]
    assert all(before != after for before, after in pairwise(styles))
    assert len(set(texts)) == len(texts)


def test_runs_open_in_different_styles():
    assert len({re.search(r"Section 1: (\w+)", section(seed, 0))[1] for seed in range(12)}) >= 3


def test_the_lead_gets_denser():
    def notes(index):
        return sum(len(livebeat.loads(section(seed, index)).events(0, 8, track="lead")) for seed in range(4))

    assert notes(0) < notes(CEILING_INDEX // 2) < notes(CEILING_INDEX)
    assert notes(CEILING_INDEX) > 2 * notes(0)


def test_neighbouring_sections_share_a_key_but_for_one_note():
    def pitch_classes(index):
        events = livebeat.loads(section(4, index)).events(0, 8)
        return {note_to_midi(event.value["note"]) % 12 for event in events if "note" in event.value}

    assert all(len(before | after) <= 8 for before, after in pairwise(map(pitch_classes, range(13))))
