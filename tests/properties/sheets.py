"""Players who copy every bold line onto their sheets, and read nothing else."""

import re

FIELDS = ("credits", "stress", "min_stress", "vouchers")
_WHO = r"(?P<who>[A-Z]\w+(?:(?:, | and )[A-Z]\w+)*?)(?:'s)?(?: each)?"
_WHAT = r"(?P<count>[\d,]+|one) ?(?P<what>cr|Stress|Minimum Stress|(?:interstellar )?travel vouchers?)"


def bold_sentences(reply):
    texts = [reply.embed.text, *(text for _, text in reply.embed.sections)]
    spans = [span for text in texts for span in re.findall(r"\*\*(.+?)\*\*", text)]
    return [sentence for span in spans for sentence in re.split(r"(?<=\.) ", span)]


def _field(words):
    return {"cr": "credits", "Stress": "stress", "Minimum Stress": "min_stress"}.get(words, "vouchers")


def _amount(match):
    return _field(match["what"]), 1 if match["count"] == "one" else int(match["count"].replace(",", ""))


class Sheets(dict):
    """By name."""

    def copy_from(self, crew):
        self.update({one.name: {field: getattr(one, field) for field in FIELDS} for one in crew.characters})

    def follow(self, reply):
        sentences = bold_sentences(reply)

        def named(pattern):
            return {name for line in sentences if re.search(pattern, line) for name in re.findall(r"[A-Z]\w+", line)}

        away, at_most = named("left out"), named("already at 20 Stress")
        at_highest_minimum = named("Minimum Stress stays at 20")
        for sentence in sentences:
            everyone = [sheet for name, sheet in self.items() if name not in away]
            if sentence == "Everyone gains 1 Stress.":
                for name in self.keys() - away - at_most:
                    self[name]["stress"] += 1
            elif sentence.startswith("Everyone's Minimum Stress rises by 1"):
                for sheet in (self[name] for name in self.keys() - away - at_highest_minimum):
                    sheet["min_stress"] += 1
                    if "Stress too" in sentence:
                        sheet["stress"] = max(sheet["stress"], sheet["min_stress"])
            elif sentence.startswith("Everyone loses all their credits"):
                for sheet in everyone:
                    sheet["credits"] = 0
            elif rest := re.match(r"Stress above (\d+) falls to \1, or to Minimum Stress", sentence):
                for sheet in everyone:
                    sheet["stress"] = min(sheet["stress"], max(int(rest[1]), sheet["min_stress"]))
            else:
                self._follow_an_amount(sentence, everyone)

    def _follow_an_amount(self, sentence, everyone):
        if gift := re.match(r"(\w+) gives ([\d,]+)cr to (\w+)", sentence):
            self[gift[1]]["credits"] -= int(gift[2].replace(",", ""))
            self.get(gift[3], {"credits": 0})["credits"] += int(gift[2].replace(",", ""))
        elif refund := re.match(r"(\w+) puts ([\d,]+)cr back", sentence):
            self[refund[1]]["credits"] += int(refund[2].replace(",", ""))
        elif back := re.match(r"(\w+) is back", sentence):
            self[back[1]] = dict.fromkeys(FIELDS, 0) | dict(map(_amount, re.finditer(_WHAT, sentence)))
        elif order := re.match(rf"{_WHO} (?P<verb>gain|pay|take|ha)(?:s|ve)? {_WHAT}", sentence):
            field, amount = _amount(order)
            for sheet in everyone if order["who"] == "Everyone" else map(self.get, re.split(", | and ", order["who"])):
                sheet[field] = {"gain": sheet[field] + amount, "ha": amount}.get(order["verb"], sheet[field] - amount)
