"""The screens around a level: title, first run, song select, results, replays, settings and calibration."""
