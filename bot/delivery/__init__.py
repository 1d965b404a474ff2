"""Talking to Discord: the one reply path, and the messages that the bot keeps current."""
