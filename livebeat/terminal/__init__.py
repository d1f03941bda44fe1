"""What livebeat shows and asks in a terminal."""
