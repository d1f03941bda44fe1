"""Notes, intervals, scales and chord voicings."""
