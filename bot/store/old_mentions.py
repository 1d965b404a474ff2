"""Taking Discord ids out of stored text. Version 1.0.0 kept a picked @name, #channel or emoji as its id.

Migration 0005 uses this, so what it does to a text never changes.
"""

import re

_MENTION = re.compile(r"<(@&|@!?|#|a?:\w{1,32}:|/[\w -]{1,100}:)\d{15,20}>")
_STEMS = {"@": "@someone", "@!": "@someone", "@&": "@a-role", "#": "#a-channel"}
_STAND_IN = re.compile(r"(?i)(?:@someone|@a-role|#a-channel|:\w{1,32}:)(?: \(\d+\))?")


class OldMentions:
    """Gives each mention a stand-in of its own, such as `@someone (2)`, so that names that differed still do."""

    def __init__(self) -> None:
        self._stand_ins: dict[str, str] = {}
        self._taken: set[str] = set()

    def avoid(self, text: str) -> None:
        """Reserve whatever in the text reads like a stand-in, so that no mention is given the same one."""
        self._taken.update(found.lower() for found in _STAND_IN.findall(text))

    def removed_from(self, text: str) -> str:
        """Return the text, which may be JSON, with its mentions replaced. It never grows, so its limits still hold."""
        return _MENTION.sub(self._stand_in, text)

    def _stand_in(self, match: re.Match[str]) -> str:
        mention = match[0]
        if mention not in self._stand_ins:
            stand_in = self._unused(_stem(match[1]))
            self._stand_ins[mention] = stand_in
            self._taken.add(stand_in.lower())
        return self._stand_ins[mention]

    def _unused(self, stem: str) -> str:
        """Return the stem itself if it is not taken, and otherwise the stem with a number."""
        stand_in = stem
        number = len(self._stand_ins)
        while stand_in.lower() in self._taken:
            number += 1
            stand_in = f"{stem} ({number})"
        return stand_in


def _stem(prefix: str) -> str:
    """Return the words that stand in for a mention, given the part of it that comes before the id."""
    if prefix in _STEMS:
        return _STEMS[prefix]
    if prefix.startswith("/"):
        return prefix.removesuffix(":")  # a command: "/debt add:" becomes "/debt add"
    return prefix.removeprefix("a")  # an emoji: ":skull:", or "a:skull:" if it is animated
