"""Slash commands and taps, a file for each family. A handler reads its options, calls once and replies."""
