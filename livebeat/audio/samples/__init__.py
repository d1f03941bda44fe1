"""Sound files: where they are, how they are fetched, and the buffers that they become."""
