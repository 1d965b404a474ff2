"""A crew as a file: writing one, and reading one that may come from anyone."""
