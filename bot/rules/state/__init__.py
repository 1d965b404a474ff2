"""What the game remembers: a crew, the things it holds, and what happened to it."""
