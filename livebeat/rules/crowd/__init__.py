"""Crowd: a chick crosses a field of marching ants, by the rhythm of one button."""
