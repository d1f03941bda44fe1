"""What the user keeps: settings, scores, replays and songs."""
