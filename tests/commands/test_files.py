"""Files keep their names and their text, and the console can be read aloud."""

import re

from markdown_it import MarkdownIt

from bot.views.crews import file_stem


def test_names_stay_distinct_when_all_but_ascii_is_dropped():
    names = (
        "Жестяная вдова",
        "鉄の未亡人",
        "Звезда-7",
        "Луна-7",
        "विधवा",
        "Café",
        "Cafe",
        "???",
        "!!!",
        "Tug 🚀",
        "Tug 🔥",
    )
    stems = [file_stem(name) for name in names]
    assert len({re.sub("[^a-z0-9]", "", stem) for stem in stems}) == len(names)
    assert stems[0].startswith("жестяная-вдова-") and stems[4].startswith("विधवा-")
    assert [file_stem(name) for name in ("Tin Widow", "Pike’s Tug #2")] == ["tin-widow", "pike-s-tug-2"]


async def test_a_wiki_shows_typed_text_as_it_was_typed(table):
    reasons = "ada@example.org", "#salvage", "%%hush%% %%% ===urgent==", r"a \# b ^id", "$5 {{x}} <b> &amp;"
    await table.open("Hauler #")
    for reason in reasons:
        await table.do("outlaw add", amount=1, reason=reason)
    page = (await table.file(format="markdown")).decode()
    inline = [token for token in MarkdownIt().parse(page) if token.children]
    read = "\n".join("".join(child.content for child in token.children) for token in inline)
    assert [text for text in ("Hauler #\n", *reasons) if text not in read] == []
    assert not re.search(r"(?<!\\)(%%|==|\^)|[ *]#\w", page), "Obsidian would take it for markup"


async def test_no_two_buttons_of_the_console_read_the_same(table):
    await table.open(debt=17)
    await table.do("job add", title="Ore run", worth=1)
    assert "Job done (Warden)" in (await table.tap()).labels
    for face in ("8", "8", "6", "6"):
        await table.do("debtcheck", dice=face)
    labels = (await table.tap()).labels
    assert len(set(labels)) == len(labels)
    assert {"Job done · Ore run (Warden)", "Job done · Behest 2 (Warden)", "Name the contractor · 2 (Warden)"} <= set(
        labels
    )
