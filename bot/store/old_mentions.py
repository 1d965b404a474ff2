"""Taking Discord ids out of stored text. Version 1.0.0 kept a picked @name, #channel or emoji as its id.

Migration 0005 uses this, so what it does to a text never changes.
"""

import re

_MENTION = re.compile(r"<(@&|@!?|#|a?:\w{1,32}:|/[\w -]{1,100}:)\d{15,20}>")
_STEMS = {"@": "@someone", "@!": "@someone", "@&": "@a-role", "#": "#a-channel"}
_STAND_IN = re.compile(r"(?i)(?:@someone|@a-role|#a-channel|:\w{1,32}:)(?: \(\d+\))?")


class OldMentions:
    """Gives each mention one stand-in of its own, so that names which differed still do."""

    def __init__(self) -> None:
        self._stand_ins: dict[str, str] = {}
        self._taken: set[str] = set()

    def avoid(self, text: str) -> None:
        """A stand-in must not read like something that is in that text already."""
        self._taken.update(found.lower() for found in _STAND_IN.findall(text))

    def removed_from(self, text: str) -> str:
        """Never longer, so it stays within its limits, and safe to run over JSON."""
        return _MENTION.sub(self._stand_in, text)

    def _stand_in(self, mention: re.Match[str]) -> str:
        if mention[0] not in self._stand_ins:
            mark = mention[1]
            stem = _STEMS.get(mark) or (mark.removesuffix(":") if mark[0] == "/" else mark.removeprefix("a"))
            stand_in, number = stem, len(self._stand_ins)
            while stand_in.lower() in self._taken:
                number += 1
                stand_in = f"{stem} ({number})"
            self._stand_ins[mention[0]] = stand_in
            self._taken.add(stand_in.lower())
        return self._stand_ins[mention[0]]
