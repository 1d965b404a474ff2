"""The one way of saying no."""

from collections.abc import Callable

from pydantic import ValidationError


class Refusal(Exception):
    """Nothing changed, and this is why.

    The message is ours and may hold markup. What people typed goes in `quoted`, one for each `{}`, so that
    whoever shows the refusal can keep it as plain text.
    """

    def __init__(self, message: str, *quoted: str) -> None:
        self.message, self.quoted = message, quoted
        super().__init__(self.worded(str))

    def worded(self, quote: Callable[[str], str]) -> str:
        return self.message.format(*(quote(text[:300]) for text in self.quoted))


class WardenOnly(Refusal):
    def __init__(self, deed: str) -> None:
        self.deed = deed
        super().__init__(f"Only the Warden can {deed}.")


class Stale(Refusal):
    """A button whose subject is no longer open."""

    def __init__(self) -> None:
        super().__init__("That is already settled, so nothing changed. `/log` shows what happened.")


_CAUSES = {
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "too_long": "can hold at most {max_length:,}",
    "int_type": "must be a whole number",
    "string_type": "must be text",
    "tuple_type": "must be a list",
    "model_type": "must be an object",
    "literal_error": "must be {expected}",
    "missing": "is missing",
    "extra_forbidden": "is not a field the bot knows",
    "value_error": "{error}",
}


def invalid(error: ValidationError, *path: str | int) -> Refusal:
    """Name the first bad field, below `path`, and what is wrong with it."""
    first = error.errors(include_input=False)[0]
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in (*path, *first["loc"]))
    wording = _CAUSES.get(first["type"])
    cause = wording.format(**first.get("ctx", {})) if wording else f"is not valid ({first['msg']})"
    return Refusal("**{}** {}.", field.lstrip("."), cause)
