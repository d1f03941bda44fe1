"""How close the synths and effects sound to Strudel's: python -m benchmarks.fidelity STRUDEL_RENDER [NAME...]

STRUDEL_RENDER is a program that takes `FILE --cycles N -o OUT.wav` and renders a song with Strudel itself.
Each patch is compared by its octave-band levels and by its envelope, on both channels, in decibels.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import soundfile

import livebeat
from livebeat.audio.render import render_frames
from livebeat.schedule.cue import RATE
from livebeat.schedule.level import schedule_song

TARGET_DB = 3.0
RANGE_DB = 50.0  # what is further below a patch's loudest band or moment counts as this far below
BAND_EDGES_HZ = 22.0 * 2 ** np.arange(11)
WINDOW_FRAMES = RATE // 40
SLOT_CYCLES = 3  # of 2 s each: a patch plays in the first, and its tail dies away in the others

TUNE = 'note("a2 e3 [c4 a3] g4")'
SAW = f'{TUNE}.s("sawtooth")'
PATCHES = {
    "sine": f'{TUNE}.s("sine")',
    "triangle": TUNE,
    "square": f'{TUNE}.s("square").attack(.1).release(.2)',
    "sawtooth": f"{SAW}.decay(.2).sustain(.2).clip(.6)",
    "harmonics": f"{SAW}.n(5).velocity(.5)",
    "partials": f'{TUNE}.s("square").partials([1, 0, 2, 0, .5])',
    "supersaw": 'note("[a3,c4,e4,g4]*2").s("supersaw")',
    "supersaw wide": 'note("[a3,e4]*4").s("supersaw").unison(7).detune(.6).spread(1).release(.1)',
    "pulse": f'{TUNE}.s("pulse")',
    "pulse swept": f'{TUNE}.s("pulse").pw(.3).pwrate(2).pwsweep(.5)',
    "white": 's("white*4").decay(.2)',
    "pink": 's("pink*2")',
    "brown": 's("brown*2").release(.3)',
    "crackle": 's("crackle").density(2)',
    "noise mix": f'{TUNE}.s("sine").noise(.3)',
    "sbd": 's("sbd*4")',
    "sbd tuned": 's("sbd*2").note("a1").decay(.9).penv(24).pdecay(.2)',
    "z_sine": f'{TUNE}.s("z_sine").slide(.4)',
    "z_square": f'{TUNE}.s("z_square").clip(.4).decay(.05).sustain(.4)',
    "z_sawtooth": f'{TUNE}.s("z_sawtooth").pitchJump(200).pitchJumpTime(.1)',
    "z_triangle": f'{TUNE}.s("z_triangle").curve(2).zcrush(.1)',
    "z_tan": f'{TUNE}.s("z_tan")',
    "z_noise": f'{TUNE}.s("z_noise").clip(.3)',
    "fm": f'{TUNE}.s("sine").fm(4).fmh(2.01)',
    "fm envelope": f'{TUNE}.s("sine").fm(8).fmh(3).fmdecay(.3).fmsustain(.1)',
    "fm linear": f'{TUNE}.s("triangle").fm(3).fmattack(.2).fmenv("lin").fmwave("square")',
    "vibrato": f'{TUNE}.s("square").vib("6:2")',
    "pitch envelope": 'note("g1*4").s("sine").penv(30).pdecay(.1).decay(.3).sustain(0)',
    "pitch rise": f"{SAW}.penv(12)",
    "pitch curve": f"{SAW}.penv(24).pdecay(.4).pcurve(1)",
    "lowpass": f"{SAW}.lpf(700).lpq(12)",
    "lowpass envelope": f"{SAW}.lpf(200).lpenv(4).lpdecay(.2).lpsustain(.2).lpq(8)",
    "lowpass falling": f"{SAW}.lpf(400).lpenv(-3).lpattack(.2).fanchor(.5)",
    "lowpass 24db": f'{SAW}.lpf(900).ftype("24db")',
    "ladder": f'{SAW}.lpf(800).lpq(15).ftype("ladder")',
    "ladder driven": f'{SAW}.lpf(400).lpenv(3).lpq(5).drive(2).ftype("ladder")',
    "highpass": 's("white*8").decay(.08).hpf(5000).hpq(6)',
    "highpass envelope": f"{SAW}.hpf(300).hpenv(3).hpdecay(.3)",
    "bandpass": 's("pink*2").bpf(1500).bpq(4)',
    "bandpass envelope": f"{SAW}.bpf(400).bpenv(2).bpattack(.2)",
    "dj filter": f"{SAW}.djf(.3)",
    "vowel": f'{SAW}.vowel("a e i o")',
    "coarse": f'{TUNE}.s("sine").coarse(16)',
    "crush": f'{TUNE}.s("sine").crush(4)',
    "shape": f'{TUNE}.s("sine").shape(.7)',
    "distort": f'{TUNE}.distort("3:.4")',
    "distort curves": f'{TUNE}.distort(2).distorttype("soft hard [cubic diode] asym").postgain(.5)',
    "distort folds": f'{TUNE}.distort(3).distorttype("fold sinefold fold chebyshev").postgain(.5)',
    "tremolo": f"{SAW}.tremolo(5).tremolodepth(.8)",
    "tremolo synced": f'{SAW}.tremolosync(6).tremoloshape("sine").tremolophase(.25)',
    "phaser": f"{SAW}.phaser(1.5).phaserdepth(.8)",
    "compressor": f'{SAW}.gain("2 .3").decay(.3).sustain(.2).compressor("-25:8:6:.003:.1")',
    "pan": f'{SAW}.pan("0.1 .5 .8 1").postgain(1.5)',
    "pan stereo": 'note("[a3,e4]*4").s("supersaw").pan(".1 .8")',
    "delay": f"{SAW}.clip(.2).delay(.6).delaytime(.21).delayfeedback(.6)",
    "delay default": f"{TUNE}.decay(.1).delay(.5)",
    "room": f"{SAW}.decay(.15).room(.8)",
    "room small": 's("pink*4").decay(.1).room(1).roomsize(.7).roomlp(5000)',
    "room large": f'{TUNE}.s("square").lpf(2000).decay(.2).room(.5).roomsize(4)',
    "duck": 'stack(note("[a3,e4]").s("sawtooth").orbit(99), s("~ sbd sbd sbd").duck(99).duckattack(.3).postgain(0))',
}


def bands_db(frames: np.ndarray) -> np.ndarray:
    power = np.abs(np.fft.rfft(frames, axis=0)) ** 2
    edges = np.searchsorted(np.fft.rfftfreq(len(frames), 1 / RATE), BAND_EDGES_HZ)
    return 10 * np.log10(np.add.reduceat(power, edges)[:-1] + 1e-20)


def envelope_db(frames: np.ndarray) -> np.ndarray:
    return 10 * np.log10((frames.reshape(-1, WINDOW_FRAMES, 2).astype(float) ** 2).mean(axis=1) + 1e-20)


def distance_db(ours: np.ndarray, theirs: np.ndarray) -> float:
    """The mean difference wherever either can be heard."""
    floor = theirs.max() - RANGE_DB
    heard = (ours > floor) | (theirs > floor)
    return float(np.abs(np.maximum(ours, floor) - np.maximum(theirs, floor))[heard].mean())


def compare(program: str, patch: str) -> tuple[float, float]:
    text = f'{patch}.mask("<1 0!{SLOT_CYCLES}>")'
    with tempfile.TemporaryDirectory() as folder:
        song, sound = Path(folder, "patch.strudel"), Path(folder, "patch.wav")
        song.write_text(text)
        subprocess.run([program, song, "--cycles", str(SLOT_CYCLES), "-o", sound], check=True, capture_output=True)
        theirs = soundfile.read(sound)[0]
    schedule = schedule_song(livebeat.loads(text), SLOT_CYCLES)
    ours = render_frames(schedule.cues, schedule.end_sample)[: len(theirs)]
    return distance_db(bands_db(ours), bands_db(theirs)), distance_db(envelope_db(ours), envelope_db(theirs))


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    names, results = sys.argv[2:] or list(PATCHES), []
    print(f"{'patch':20} {'bands':>6} {'envelope':>9}")
    for name in names:
        results.append(compare(sys.argv[1], PATCHES[name]))
        print(f"{name:20} {results[-1][0]:6.2f} {results[-1][1]:9.2f}", flush=True)
    bands, envelope = np.mean(results, axis=0)
    print(f"{f'mean of {len(names)}':20} {bands:6.2f} {envelope:9.2f}  (target: {TARGET_DB:g} dB each)")
    print(f"{'worst':20} {np.max(results, axis=0)[0]:6.2f} {np.max(results, axis=0)[1]:9.2f}")


if __name__ == "__main__":
    main()
