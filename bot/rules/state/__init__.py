"""What the game remembers: a crew, the things that it has, and what happened to it."""
