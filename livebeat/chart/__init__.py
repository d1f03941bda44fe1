"""Turns a schedule into notes to play."""
