"""What goes wrong for whoever hosts the bot."""


class Trouble(Exception):
    """Shown as one line that names the cause and the fix, with no traceback."""
