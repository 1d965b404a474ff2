from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot.records import Logged
from bot.rules.state.entry import Entry
from bot.rules.state.house_rules import HouseRules
from bot.service.story import evenings
from bot.views.wiki import as_markdown
from tests.helpers.rules import crew
from tests.helpers.written_logs import evening_on_the_wiki_page, moving_debt


def wiki_page(books, entries=()):
    log = SimpleNamespace(oldest_first=lambda: (Logged(number, entry) for number, entry in enumerate(entries, 1)))
    return "".join(as_markdown(books, log))


@pytest.mark.parametrize(("purse", "tracked", "is_given"), [(9, True, True), (0, True, False), (9, False, False)])
def test_the_wiki_page_gives_a_purse_only_if_the_books_keep_one(purse, tracked, is_given):
    books = crew(purse=purse, house_rules=HouseRules(track_credits=tracked))
    assert ("- Purse:" in wiki_page(books)) == is_given


def test_the_wiki_page_has_headings_only_for_what_the_crew_has():
    page = wiki_page(crew("frozen", debt=3, creditor="Halcyon"))
    assert "## Conditions" in page and "## Fines" not in page and "- Owed to Halcyon" in page


@pytest.mark.parametrize(("in_the_morning", "headings"), [(3, 1), (4, 2)])
def test_a_short_evening_shares_its_date_with_the_next(in_the_morning, headings):
    def at(day, hour):
        return Entry(title="Docked", reason="For fuel", at=datetime(2026, 3, day, hour, tzinfo=UTC))

    page = wiki_page(crew(), [at(1, 1)] * 4 + [at(2, 1)] * in_the_morning + [at(2, 20)])
    assert page.count("### 2 March 2026") == headings


async def test_an_evening_with_no_date_is_on_the_wiki_page_as_undated(books, monkeypatch):
    monkeypatch.setattr(evenings, "MAX_ENTRIES", 1)  # or the import's own entry would give the evening its date
    await books.bring_in([{"title": "A brawl", "reason": "Over a debt"}])
    page = await books.read_log(lambda crew, log: "\n".join(as_markdown(crew, log)))
    assert page.index("### Undated") < page.index("Over a debt")


async def test_an_evening_never_starts_below_zero_though_its_entry_contradicts_itself(books):
    assert "**Debt 0 → 1**" in await evening_on_the_wiki_page(books, moving_debt(3, 9, debt=1))
