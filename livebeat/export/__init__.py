"""Writes a level for other programs: osu!, StepMania, a DAW, a picture viewer."""
