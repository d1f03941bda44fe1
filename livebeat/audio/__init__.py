"""Voices, instruments, effects and the clock."""
