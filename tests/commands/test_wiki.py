"""The wiki page that `/crew export` writes."""

import html
import json
import re
import string

from markdown_it import MarkdownIt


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


async def test_short_evenings_share_a_heading_in_the_wiki(table):
    times = ["2026-03-01T01:00:00Z", "2026-03-01T20:00:00Z", "2026-03-02T20:00:00Z"]
    log = [{"title": "Loan", "reason": f"Fuel {number}", "at": at} for number, at in enumerate(times)]
    await table.say(
        "crew import", by=table.admin, file=("a.json", json.dumps({"crew": {"name": "A"}, "log": log}).encode())
    )
    lines = (await table.file(format="markdown")).decode().partition("## The story")[2].splitlines()
    assert [line for line in lines if line.startswith("### ")] == ["### 1 March 2026 to 2 March 2026"]


async def test_the_wiki_page_leads_with_the_standing_and_leaves_out_what_was_undone(table):
    await table.open(debt=12)
    await table.do("debtcheck", dice="12", reason="Kept")
    await table.do("debtcheck", dice="3", reason="Mistake")
    await table.do("undo")
    page = (await table.file(format="markdown")).decode()
    assert page.startswith("# Tin Widow\n\n- **Debt 12**")
    assert page.index("## The story so far") < page.index("*Kept*") < page.index("## Debt table")
    assert "Mistake" not in page


async def test_a_backslash_stands_only_where_python_markdown_takes_it_for_an_escape(table):
    typed = f"At 09:00 {string.punctuation} %% =="
    await table.open()
    await table.do("outlaw add", amount=1, reason=typed)
    page = (await table.file(format="markdown")).decode()
    assert set(re.findall(r"\\(.)", page)) <= set("\\`*_{}[]()>#+-.!")  # its ESCAPED_CHARS
    assert typed in html.unescape(MarkdownIt().render(page))
