from bot.rules.actions.jobs import AddJob
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.warden import AddFine
from bot.rules.state.things import Matter
from bot.service.use_cases.recaps import Recap
from bot.views.recap import recap
from bot.views.verbs import Verb, custom_id
from tests.helpers.rules import as_record, crew
from tests.helpers.views import ids
from tests.helpers.without_discord import Said
from tests.helpers.written_logs import written_entry


def notes(count):
    return crew(matters=[Matter(id=f"n{number}", kind="note", note=f"Note {number}") for number in range(count)])


def test_a_recap_with_only_open_things_says_so_once_and_can_be_shown():
    found = Recap(as_record(notes(24)), 1, [], {}, None)
    first, second = (Said(recap(found, page, latest=True, may_show=True)) for page in (1, 2))
    assert first.lines[:3] == ["Nothing has happened yet.", "", "**Still open**"]
    assert second.lines[0] == "**Still open**" and len(second.lines) == 2
    assert first.labels == ["Next", "Show the table"]
    assert ids(first.reply)["Next"] == custom_id(Verb.RECAP_PAGE, "crew", 1, 2, "latest")


def test_a_recap_drops_nothing_when_its_escapes_fill_a_message():
    starred = [Matter(id=f"n{number}", kind="note", note="*" * 200) for number in range(12)]
    found = Recap(as_record(crew(matters=starred)), 1, [], {}, None)
    pages = [recap(found, page, latest=True, may_show=True).embed for page in (1, 2)]
    assert pages[1].footer == "Page 2 of 2" and sum(page.text.count("\\*" * 200) for page in pages) == 12


async def test_a_single_evening_is_dated_only_in_the_recaps_title(books):
    await books.open()
    await books.do(AddFine(amount=500))
    said = await books.recap()
    assert "<t:" in said.reply.text and "<t:" not in said.body


def test_an_empty_recap_has_nothing_to_show():
    said = Said(recap(Recap(as_record(crew()), 1, [], {}, None), latest=True, may_show=True))
    assert (said.body, said.labels) == ("Nothing has happened yet.", [])


async def test_a_recap_that_opens_with_a_line_taller_than_a_screen_has_it_on_the_first_page(books, monkeypatch):
    monkeypatch.setattr("bot.views.recap._ROWS_ON_A_SCREEN", 2)
    await books.open()
    await books.do(AddOutlaw(amount=1), reason="They left without paying for the fuel, the berth or the broken door")
    first_page = await books.recap()
    assert "the broken door" in first_page and "Next" not in first_page.labels


async def test_an_older_evening_that_would_fill_the_first_page_is_left_to_earlier(books):
    await books.bring_in([*(written_entry(1, f"Early {number}") for number in range(30)), written_entry(2, "Late")])
    newest = await books.recap()
    assert newest.lines == ["- Entry: *Late*."] and "Earlier" in newest.labels
    first, second = await books.recap(1, last=30), await books.recap(2, last=30)
    assert first.lines + second.lines == [f"- Entry: *Early {number}*." for number in range(30)]
    assert (first.reply.embed.footer, first.labels) == ("Page 1 of 2", ["Next", "Show the table"])
    assert (await books.recap(9, last=30)).text == second.text


async def test_a_recap_of_one_page_is_in_the_order_that_it_happened(books):
    await books.bring_in([written_entry(1, "Early"), written_entry(2, "Late")])
    assert await books.story() == ["Entry: *Early*.", "Entry: *Late*."]
    assert (await books.recap()).reply.embed.footer is None


async def test_an_evening_is_dated_by_the_first_time_that_it_has(books):
    await books.bring_in([written_entry(), written_entry(3, reason=None)])
    assert (await books.recap(last=1)).reply.text == "**Recap**"
    assert (await books.recap(last=2)).reply.text == "**Recap** · <t:1767470400:D>"


async def test_a_recap_says_that_an_open_job_is_shadow_work(books):
    await books.open()
    await books.do(AddJob(title="Heist", worth=2, shadow=True))
    assert "Heist, shadow work worth 2" in (await books.recap()).text.partition("Still open")[2]
