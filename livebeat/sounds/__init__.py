"""What each sound name is, and what an event asks of it."""
