"""What to suggest for a name that does not exist."""

from collections.abc import Iterable

from livebeat.language.errors import did_you_mean
from livebeat.pattern.tonal.notes import note_to_midi

# Names that people guess, which no likeness of spelling would lead to the right word.
_ADVICE = {
    guess: advice
    for guesses, advice in {
        "reverb verb": "; did you mean 'room'?",
        "volume vol level": "; did you mean 'gain'?",
        "lowpass": "; did you mean 'lpf'?",
        "highpass hipass": "; did you mean 'hpf'?",
        "bandpass": "; did you mean 'bpf'?",
        "distortion overdrive": "; did you mean 'distort'?",
        "bitcrush": "; did you mean 'crush'?",
        "reverse": "; did you mean 'rev'?",
        "pitch": "; did you mean 'note' or 'transpose'?",
        "instrument sample synth": "; did you mean 'sound'?",
        "random": "; did you mean 'rand'?",
        "mute": "; did you mean 'hush'?",
        "bpm tempo setbpm settempo": ": for 120 beats a minute, put setcpm(120 / 4) on a line of its own",
        "play start": ": a pattern plays when it has a label, such as '$:', or is the last in the song",
    }.items()
    for guess in guesses.split()
}


def suggest_word(name: str, known: Iterable[str]) -> str:
    """The end of a message about a word that the language does not have."""
    return _ADVICE.get(name.lower()) or did_you_mean(name, known)


def suggest_name(name: str, own: list[str], words: Iterable[str]) -> str:
    """As `suggest_word`, where the song's `own` variables, a sound or a note may have been meant."""
    from livebeat.sounds import catalogue  # only a song that is at fault pays for reading it

    if len(name) > 1 and (note_to_midi(name) is not None or name in catalogue.names()):
        return did_you_mean(name, own) or f': a sound or a note goes in double quotes, as in "{name[:40]}"'
    return suggest_word(name, [*own, *words])
