"""One view for each mode."""
