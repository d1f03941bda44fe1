import re
from pathlib import Path

import pytest

from livebeat.compose.song import STYLES
from livebeat.folders import PATTERNS
from tests.compose.levels import assert_finished, sound_level

SONGS = sorted(PATTERNS.glob("*.strudel"))
TUTORIAL = (Path(__file__).parents[2] / "docs" / "writing.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```js\n(.*?)```", TUTORIAL, re.DOTALL)


@pytest.mark.parametrize("path", SONGS, ids=lambda path: path.stem)
def test_a_built_in_song_is_a_finished_level(path):
    text = path.read_text(encoding="utf-8")
    assert assert_finished(text).title.lower().replace(" ", "-") == path.stem
    assert len(text.splitlines()) <= 40


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_the_tutorials_example_plays(number):
    sound_level(EXAMPLES[number])


def test_the_tutorial_names_every_song_and_style():
    assert len(SONGS) >= 12
    assert len(EXAMPLES) == TUTORIAL.count("```js") > 0
    assert [name for name in (*STYLES, *(path.stem for path in SONGS)) if f"`{name}`" not in TUTORIAL] == []
