"""Composes songs, as Strudel text, from a style and a seed."""
