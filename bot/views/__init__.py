"""Data in, message out. Nothing here awaits anything or knows discord.py."""
