from livebeat.language import reference
from livebeat.language.vocabulary.words import UNSUPPORTED, WORDS


def test_the_page_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run: python -m livebeat.language.reference"


def test_a_word_is_either_declared_or_not_supported():
    assert not UNSUPPORTED.keys() & WORDS.keys()


def test_controls_that_do_not_sound_are_told_apart():
    assert [reference.has_no_effect(WORDS[name]) for name in ("lpq", "fast", "squiz")] == [False, False, True]
