"""The built-in drums and instruments: defined in assets/, synthesized by pyo ahead of time, kept on disk."""
