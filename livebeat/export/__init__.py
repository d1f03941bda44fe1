"""Writes a level for other programs: osu!, StepMania or a DAW."""
