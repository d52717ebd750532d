"""Cars, and the machines that come after a wanted player."""
