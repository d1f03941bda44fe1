"""General MIDI's numbers for our sounds."""

from livebeat.sounds.catalogue import Sound

# In the order of the programs, from 0, by the names of our patches. Each line is one family of eight.
_PROGRAM_ORDER = """
gm_piano - - - epiano1 epiano2 harpsichord clavinet
celesta glockenspiel music_box vibraphone marimba xylophone tubular_bells dulcimer
drawbar_organ percussive_organ rock_organ church_organ reed_organ accordion harmonica bandoneon
acoustic_guitar_nylon acoustic_guitar_steel electric_guitar_jazz electric_guitar_clean electric_guitar_muted
    overdriven_guitar distortion_guitar guitar_harmonics
acoustic_bass electric_bass_finger electric_bass_pick fretless_bass slap_bass_1 slap_bass_2 synth_bass_1 synth_bass_2
violin viola cello contrabass tremolo_strings pizzicato_strings orchestral_harp timpani
string_ensemble_1 string_ensemble_2 synth_strings_1 synth_strings_2 choir_aahs voice_oohs synth_choir orchestra_hit
trumpet trombone tuba muted_trumpet french_horn brass_section synth_brass_1 synth_brass_2
soprano_sax alto_sax tenor_sax baritone_sax oboe english_horn bassoon clarinet
piccolo flute recorder pan_flute blown_bottle shakuhachi whistle ocarina
lead_1_square lead_2_sawtooth lead_3_calliope lead_4_chiff lead_5_charang lead_6_voice lead_7_fifths lead_8_bass_lead
pad_new_age pad_warm pad_poly pad_choir pad_bowed pad_metallic pad_halo pad_sweep
fx_rain fx_soundtrack fx_crystal fx_atmosphere fx_brightness fx_goblins fx_echoes fx_sci_fi
sitar banjo shamisen koto kalimba bagpipe fiddle shanai
tinkle_bell agogo steel_drums woodblock taiko_drum melodic_tom synth_drum reverse_cymbal
fret_noise breath surf bird_tweet telephone helicopter applause gunshot
"""
_NEAREST = {
    "gm_piano": "piano",
    "marimba": "balafon",
    "tubular_bells": "handbells",
    "church_organ": "chamber_organ",
    "orchestral_harp": "pluck",
    "tuba": "didgeridoo",
    "ocarina": "sine triangle z_sine z_triangle zzfx",
    "lead_1_square": "square pulse z_square wavetable_chip",
    "pad_bowed": "glass",
}
_PROGRAMS = {patch: number for number, patch in enumerate(_PROGRAM_ORDER.split())}
_PROGRAMS |= {name: _PROGRAMS[patch] for patch, names in _NEAREST.items() for name in names.split()}

_KEYS_BY_PATCH = {
    "rim": 37,
    "lt": 45,
    "ht": 50,
    "rd": 51,
    "tb": 54,
    "cb": 56,
    "vibraslap": 58,
    "bongo": 60,
    "conga": 63,
    "agogo_bell": 67,
    "sh": 70,
    "referee_whistle": 71,
    "guiro": 73,
    "clave": 75,
    "block": 76,
    "triangle_bell": 81,
}
_KEYS_BY_ROLE = {"kick": 36, "snare": 38, "clap": 39, "hat": 42, "open_hat": 46, "tom": 47, "cymbal": 49, "noise": 69}
_LOW_WOOD_BLOCK = 77


def program(sound: Sound) -> int:
    """From 0."""
    return _PROGRAMS.get(sound.synth or sound.patch, _PROGRAMS["lead_2_sawtooth"])


def drum_key(sound: Sound) -> int:
    return _KEYS_BY_PATCH.get(sound.patch) or _KEYS_BY_ROLE.get(sound.role, _LOW_WOOD_BLOCK)
