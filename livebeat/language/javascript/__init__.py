"""The JavaScript of songs, compiled to closures. A song reaches only what its realm offers."""
