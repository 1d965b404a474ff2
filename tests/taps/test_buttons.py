import pytest

from bot.errors import Unavailable
from bot.taps import buttons
from tests.helpers.table import Seen, components, labels_of, old_button


def no_more_cards(monkeypatch):
    async def fail(*_):
        raise Unavailable("locked")

    monkeypatch.setattr(buttons, "card_data", fail)


async def test_a_player_with_many_characters_picks_one_from_a_menu(table):
    await table.open()
    for name in ("Ada", "Brann", "Cole", "Dara", "Eze"):
        await table.do("character add", name=name, by=table.player)
    card = await table.choose(await table.tap("Me", by=table.player), "Dara", by=table.player)
    assert "**Dara**" in card and "Switch character" in card.labels


async def test_players_who_are_added_on_the_card_bring_the_wardens_card_back(table):
    await table.open()
    more = await table.tap("Warden", "More")
    added = Seen(await table.warden.select(more.message, [table.stranger]))
    assert "**Stranger** plays in the crew" in added and "Add Debt" in labels_of(added.source)


@pytest.mark.parametrize(
    ("who", "path", "words", "private"),
    [("warden", "Warden/Payday", "Payday", False), ("player", "Me/Away", "Done.", True)],
)
async def test_a_change_is_announced_even_if_its_card_cannot_be_drawn_again(
    table, monkeypatch, who, path, words, private
):
    await table.aboard()
    by, (opener, label) = getattr(table, who), path.split("/")
    card = await table.tap(opener, by=by)
    no_more_cards(monkeypatch)
    answer = await table.press(card, label, by=by)
    assert words in answer and answer.private == private and await table.entries() == 5


async def test_a_question_from_a_card_leaves_its_button_working(table):
    await table.aboard()
    await table.do("player add", user=table.stranger)
    card = await table.tap("Warden")
    await table.press(await table.press(card, "Payday"), "Roster only")
    assert not (await table.press(card, "Payday")).private and await table.entries() == 7


async def test_add_players_gets_a_new_id_after_each_use_even_a_refused_one(table):
    def menu_of(message):
        return next(part["custom_id"] for part in components(message) if part["type"] == 5)

    welcome = (await table.say("crew register", by=table.admin, name="Tin Widow", warden=table.warden)).message
    card = (await table.tap("Warden", "More")).message
    for message in (welcome, welcome, card):  # the player is in the crew after the first
        used = menu_of(message)
        await table.warden.select(message, [table.player], custom_id=used)
        assert menu_of(message) != used


async def test_an_older_releases_button_works_without_a_guard_and_a_form_for_what_has_gone_does_not_open(table):
    await table.aboard(credits="100", debt=5)
    job = await table.do("job add", title="Tow", worth=2)
    verb, crew_id, job_id, *guard = job.controls[0]["custom_id"].split(":")
    await table.press(await old_button(table, f"{verb}:{crew_id}:{job_id}"), "Old")
    assert any(guard) and (await table.crew())["debt"] == 3

    me = await table.tap("Me", by=table.player)
    await table.tap("Warden", "More", "Remove", {"character": "Ada", "fate": "Left"})
    assert not (await table.press(me, "Give", by=table.player)).modal
