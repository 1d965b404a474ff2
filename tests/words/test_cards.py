"""What the cards, their forms and the console say, in the states that a campaign seldom reaches."""

import pytest

from bot.decks.suggestions import all_suggestions
from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import Hire
from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import AddJob
from bot.rules.actions.lasting import AddNote
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.purse import AddCredits
from bot.rules.actions.quiet import SetAway, SetSheetAway
from bot.rules.actions.roster import AddCharacter
from bot.rules.actions.warden import AddCondition, AddFine, AddReward, NamePort
from bot.rules.engine.game import Actor
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.things import Fine, Job
from bot.service.access import Level
from bot.service.context import DiscordUser
from bot.service.requests import AddPlayers, RemovePlayer, Retire
from bot.service.use_cases.card_data import CardData
from bot.views.buttons import cards
from bot.views.buttons.catalog import BUTTONS
from bot.views.buttons.controls import contractor_card
from bot.views.buttons.inputs import ButtonArgs, Inputs, read_reason
from bot.views.buttons.suggested import Shown
from bot.views.message import ChoiceField, Menu, TextField
from tests.helpers.rules import as_record, crew
from tests.helpers.without_discord import KIM, SAM, WARDEN, Said

DEBT = Check(track="debt")
UNTRACKED = SetHouseRules(changes={"track_credits": False})


def people(count):
    return tuple(DiscordUser(user_id=100 + number, name=f"P{number:03}") for number in range(count))


def menus(said):
    return [len(control.options) for control in said.reply.controls if isinstance(control, Menu)]


@pytest.mark.parametrize(
    ("standing", "house", "price"),
    [
        ({"debt": 4}, {}, "**Shore Leave:** Debt 4 → 5, then a check at its end with 25% to fail."),
        ({"debt": 4}, {"leave_cost": 0}, "**Shore Leave:** No Debt, then a check at its end with 20% to fail."),
        ({}, {"leave_cost": 0}, "**Shore Leave:** No Debt, and no check."),
        (
            {},
            {"leave_checks_twice": True},
            "**Shore Leave:** Debt 0 → 1, then a check now and at its end with 5% to fail.",
        ),
        ({}, {}, "**Lie low:** No Debt, and no check."),
        ({"outlaw": 1}, {}, "**Lie low:** No Debt. At its end, Outlaw 1 → 0."),
        ({"debt": 2}, {}, "**Lie low:** No Debt. At its end, a check with 10% to fail."),
        ({"debt": 2, "outlaw": 7}, {}, "**Lie low:** No Debt. At its end, Outlaw 7 → 5, and a check with 10% to fail."),
        ({"debt": 6}, {}, "**Borrow:** Debt 6 → 7, then a check with 35% to fail."),
        ({"outlaw": 19}, {}, "**Take Outlaw:** Outlaw 19 → 20, with no check now and 100% to fail the next."),
        (
            {"outlaw": 20},
            {},
            "**Take Outlaw:** Outlaw stays 20, the authorities find you, and a check fails at once (100%).",
        ),
    ],
)
async def test_the_crew_card_gives_each_price(books, standing, house, price):
    await books.bring_in(house_rules=house, rewards=[{"kind": "lie_low"}], **standing)
    card = await books.card("crew")
    assert price in card.lines and card.labels[3:6] == ["Lie low", "Pay a bill", "Note"]


async def test_buttons_that_are_unavailable_for_one_reason_share_a_line(books):
    await books.open(debt=5)
    await books.play(AddCondition(kind="credit_limit"), AddCondition(kind="frozen"))
    card = await books.card("crew")
    assert card.disabled == ["Shore Leave", "Borrow", "Pay a bill"]
    assert [line.partition(" unavailable")[0] for line in card.lines if "unavailable" in line] == [
        "**Shore Leave** and **Borrow** are",
        "**Pay a bill** is",
    ]


async def test_a_retired_crew_offers_only_reading(books):
    await books.open(SAM)
    await books.play(AddFine(amount=5), Retire())
    card, console = await books.card("crew"), await books.show("console")
    assert "retired" in card and card.labels == ["Odds", "Log", "Chart", "Statement"]
    assert "Retired" in console and "Fine of 5cr" in console and console.labels == ["Crew", "Recap"]
    assert (await books.opened(3)).labels == ["Console"]


async def test_the_crew_card_names_who_plays_as_far_as_it_has_room(books):
    await books.open(*people(12), role_id=9)
    names = ", ".join(person.name for person in people(12))
    assert (await books.card("crew")).lines[-1] == f"-# Warden: Admin · Players: {names}, everyone with <@&9>"
    await books.play(AddPlayers(users=people(14)), RemovePlayer(user=WARDEN, sure=True))
    assert (await books.card("crew")).lines[-1] == f"-# Players: {names} and 2 more, everyone with <@&9>"


async def test_a_crew_with_nobody_in_it_names_nobody(books):
    await books.open()
    await books.do(RemovePlayer(user=WARDEN, sure=True))
    assert (await books.card("crew")).lines[-1].startswith("**Take Outlaw:**")


@pytest.mark.parametrize(("count", "buttons", "in_menus"), [(4, 4, []), (5, 0, [5]), (26, 0, [25, 1])])
async def test_many_characters_are_offered_in_menus(books, count, buttons, in_menus):
    await books.open(SAM, KIM)
    for number in range(count):
        await books.do(AddCharacter(name=f"C{number}"), by=SAM)
    own = await books.card("me", SAM)
    await books.do(RemovePlayer(user=SAM))
    unclaimed = await books.card("me", KIM)
    assert (sum(label.startswith("C") for label in own.labels), menus(own)) == (buttons, in_menus)
    assert (sum(label.startswith("Claim") for label in unclaimed.labels), menus(unclaimed)) == (buttons, in_menus)


async def test_the_me_card_shows_a_characters_figures(books):
    await books.aboard(credits=1500, debt=5)
    await books.play((DEBT, 1), SetAway(target="Ada", away=True), AddCondition(kind="frozen"))
    card = await books.card("me", SAM)
    assert card.lines[1:] == [
        "**Ada**",
        "Stress **2** (minimum 2) · 1,500cr · 1 travel voucher",
        "Away, so left out of splits, bills, leave and results.",
        "**Spend** and **Give** are unavailable. Frozen. No spending credits until Debt is reduced.",
    ]
    assert card.labels[3:] == ["Back", "Use a voucher", "Add a character", "Release"]
    await books.do(UNTRACKED)
    assert (await books.card("me", KIM)).lines[2:] == [
        "Stress **2** (minimum 2) · 1 travel voucher",
        "**Spend** is unavailable. Frozen. No spending credits until Debt is reduced.",
    ]


async def test_a_player_with_no_share_who_is_away_is_told_to_claim_their_character(books):
    await books.open(SAM)
    await books.do(AddCharacter(name="Ada"))
    await books.answer(Payday(), "Roster only", 1, 1)
    assert "You have no share of your own" in await books.card("me", SAM)
    await books.do(SetSheetAway(away=True), by=SAM)
    assert "**Claim** them and mark them away too" in await books.card("me", SAM)


async def test_forms_about_credits_show_a_balance_only_where_the_books_keep_one(books):
    await books.aboard(credits=1500)
    ada = (await books.crew()).characters[0]
    give = await books.form("give", ada, SAM)
    assert [option.label for option in give["to"].options] == ["Brann", "Purse (the crew's)"]
    assert give["amount"].help == (await books.form("spend", ada, SAM))["amount"].help == "Ada has 1,500cr"
    assert "credits" in await books.form("me_add") and "credits" not in await books.form("me_add", by=SAM)
    await books.do(UNTRACKED)
    assert (await books.form("spend", ada, SAM))["amount"].help is None and "credits" not in await books.form("me_add")


@pytest.mark.parametrize(
    ("before", "sources"),
    [
        ([], ["Outside"]),
        ([AddCredits(amount=1)], ["Outside", "Purse (1cr)"]),
        ([AddCredits(amount=1), AddCondition(kind="frozen")], ["Outside"]),
        ([AddCredits(amount=1), UNTRACKED], ["Outside"]),
    ],
)
async def test_the_purse_is_offered_for_sharing_out_only_if_it_can_be(books, before, sources):
    await books.open()
    await books.play(*before)
    assert [option.label for option in (await books.form("share_out"))["from"].options] == sources


async def test_the_leave_form_says_what_bears_on_the_port(books):
    async def port():
        field = (await books.form("leave"))["port"]
        return field.help, field.required

    await books.open(debt=5)
    assert await port() == (None, False)
    await books.do(AddReward(kind="lie_low"))
    assert await port() == ("Lie low, on the Crew card, would cost no Debt", False)
    await books.play(AddCondition(kind="lockout", note="Tyr"), AddCondition(kind="lockout", note="Vesta"))
    assert await port() == ("Barred from Tyr and Vesta", True)


async def test_a_port_that_has_been_named_is_not_asked_for_again(books):
    await books.open(debt=17)
    await books.play((DEBT, 17), NamePort(port="Tyr"))
    with pytest.raises(Stale):
        await books.form("port", (await books.crew()).conditions[0])


@pytest.mark.parametrize(("count", "kind"), [(24, ChoiceField), (25, TextField)])
async def test_a_list_that_discord_cannot_hold_becomes_a_box(books, count, kind):
    await books.bring_in(jobs=[{"title": f"Job {number}"} for number in range(count)])
    await books.do(AddPlayers(users=people(count + 1)))
    assert type((await books.form("end_job"))["job"]) is type((await books.form("here"))["here"]) is kind


@pytest.mark.parametrize(("count", "is_a_menu"), [(25, True), (26, False)])
async def test_dismiss_asks_for_a_name_once_a_menu_cannot_hold_everything(books, count, is_a_menu):
    await books.bring_in(fines=[{"amount": amount + 1} for amount in (0, *range(count))])
    (button,) = (control for control in (await books.card("warden")).reply.controls if control.label == "Dismiss")
    assert button.custom_id.startswith("dismiss_typed") != is_a_menu and menus(await books.card("dismiss")) == [25]


async def test_the_wardens_card_says_where_money_would_go(books):
    async def says():
        return (await books.card("warden")).lines[2:-1]

    await books.open()
    assert await says() == [] and "Who's here" not in (await books.card("warden")).labels
    await books.play(AddCharacter(name="Ada"), SetAway(away=True))
    assert await says() == ["Money goes to the purse.", "Away: Ada."]
    await books.do(AddPlayers(users=(SAM, KIM)))
    assert await says() == ["Money goes to the purse, or to Sam and Kim.", "Away: Ada."]
    await books.play(SetAway(away=False))
    await books.do(SetSheetAway(away=True), by=KIM)
    assert await says() == ["Money splits **1 way**, or 2 with Sam.", "Away: Kim."]
    await books.answer(Payday(), "Roster only", 1, 1)
    assert await says() == ["Money splits **1 way**.", "Away: Kim.", "No share: Sam."]


@pytest.mark.parametrize(("debt", "is_available"), [(19, True), (20, False)])
async def test_debt_can_be_added_until_it_is_twenty(books, debt, is_available):
    await books.open(debt=debt)
    assert ("Debt never passes 20" not in await books.card("warden")) == is_available


@pytest.mark.parametrize(("loyalty", "warns"), [(90, False), (91, True)])
async def test_a_contractors_card_warns_where_loyalty_is_no_guide(books, loyalty, warns):
    await books.open(debt=15)
    await books.play(Hire(name="Pike", salary=5, loyalty=loyalty), (DEBT, 15))
    record = await books.record()
    card = Said(contractor_card(record, *record.crew.matters, *record.crew.contractors))
    assert f"They quit, unless a d100 comes up under Loyalty {loyalty}." in card
    assert ("90–99 always fails" in card, card.labels) == (warns, ["Loyalty save"])


@pytest.mark.parametrize(("score", "filled"), [(0, 0), (1, 1), (2, 1), (3, 2), (18, 9), (19, 9), (20, 10)])
async def test_the_gauge_is_empty_only_at_zero_and_full_only_at_twenty(books, score, filled):
    await books.open(debt=score)
    assert f"**Debt {score}** · {score * 5}% to fail `{'█' * filled:░<10}`" in await books.show("console")


async def test_the_console_describes_each_thing_and_what_answering_it_costs(books):
    await books.open(debt=17, outlaw=4, creditor="Halcyon")
    await books.play(
        AddCharacter(name="Ada", credits=5), Hire(name="Pike", salary=700, loyalty=5), AddCredits(amount=9)
    )
    await books.play((DEBT, 17), (DEBT, 15), AddFine(amount=500), AddNote(note="Owes Oda"))
    await books.play(AddCondition(kind="chaperone", note="Voss"), StartLeave(port_class="B", port="Tyr"))
    assert (await books.show("console")).lines[1:] == [
        "-# Creditor: Halcyon · Purse: 9cr",
        "**Debt 18** · 90% to fail `█████████░`",
        "**Outlaw 4** · 20% to fail `██░░░░░░░░`",
        "**Headhunter**: 1 contractor undecided",
        "-# Whoever fails a Loyalty save quits.",
        "**Shore Leave at Tyr (class B)**",
        "-# Finishing takes a Debt Check (90%).",
        "**Lockout** (port not named yet): barred from one port until Debt is 0",
        "**Chaperone** (Voss): the creditor's agent, who must not be harmed, comes along until the next job is done",
        "**Fine of 500cr**, a ticket",
        "-# Paying takes an Outlaw Check (20%).",
        "**Note:** Owes Oda",
        "**Ada** · Stress 3 (min 3) · 5cr",
        "**Pike** · Loyalty 5 · 700cr a month",
        "-# As of #10",
    ]
    await books.do(UNTRACKED)
    untracked = (await books.show("console")).lines
    assert untracked[1] == "-# Creditor: Halcyon" and "**Ada** · Stress 3 (min 3)" in untracked


async def test_buttons_that_would_read_the_same_say_which_thing_they_are_for(books):
    await books.open()
    await books.play(*(AddFine(amount=amount) for amount in (500, 900, 500)), AddJob(title="Heist", worth=1))
    await books.play(AddReward(kind="cargo"), AddReward(kind="drugs", note="A very long list of them"))
    assert (await books.show("console")).labels[:6] == [
        "Pay at office · 500cr",
        "Pay at office · 900cr",
        "Pay at office · 500cr 2",
        "Job done (Warden)",
        "Use · Cargo",
        "Use · Drugs: A very long list…",
    ]


def typed(text):
    return Inputs(ButtonArgs(), {"field": [text]})


@pytest.mark.parametrize(
    ("text", "read"),
    [("1", 1), ("20", 20), ("0", "at least 1"), ("21", "at most 20"), ("Worth: +2 debt.", 2), ("2x", "whole number")],
)
def test_a_typed_number_is_held_to_its_range(text, read):
    if isinstance(read, int):
        assert typed(text).number("field", "Worth", 1, 20) == read
    else:
        with pytest.raises(Refusal, match=read):
            typed(text).number("field", "Worth", 1, 20)


def test_zero_is_an_answer_and_a_blank_is_none():
    assert [typed(text).optional_number("field", "Debt", 20) for text in ("0", " ")] == [0, None]


def test_a_reason_has_a_limit_and_must_be_visible():
    assert (read_reason("x" * 200), read_reason("\u2800")) == ("x" * 200, None)
    with pytest.raises(Refusal, match="at most 200 characters, and this is 201"):
        read_reason("x" * 201)


async def test_a_player_who_is_away_is_told_what_they_miss(books):
    await books.open(SAM)
    assert len((await books.card("warden")).lines) == 3, "with no roster, nothing is said of where money goes"
    await books.do(SetSheetAway(away=True), by=SAM)
    assert (await books.card("me", SAM)).lines[-1] == "You are away, so left out of splits, bills, leave and results."


def card_data(**fields):
    record = as_record(crew(**fields))
    return CardData(record, Level.WARDEN, Actor(warden=True), record.seating, [], "key")


def drawn(name, detail="", **fields):
    return Said(cards.card(name, card_data(**fields), ButtonArgs(detail=detail)))


def test_any_button_that_its_example_disables_says_why():
    assert drawn("more").lines[2:] == [
        "**Reduce Debt** is unavailable. Debt is already 0, so there is nothing to reduce.",
        "**Reduce Outlaw** is unavailable. Outlaw is already 0, so there is nothing to reduce.",
    ]


def suggestions(deck):
    return [one for one in all_suggestions().values() if one.deck == deck]


@pytest.mark.parametrize(("deck", "kind"), [("work", ""), ("shadow", "Shadow work, paid in kind · ")])
def test_a_suggested_job_says_if_it_pays_in_kind(deck, kind):
    job = suggestions(deck)[0]
    assert drawn("suggestion", Shown.of(job, 0).detail).lines[2] == f"{kind}Worth {job.worth}"


@pytest.mark.parametrize(("count", "labels"), [(3, ["Back"]), (4, ["More catches", "Back"])])
def test_catches_come_three_at_a_time_with_a_way_back(count, labels):
    jobs = [Job(id=f"j{n}", title=job.title, suggestion=job.key) for n, job in enumerate(suggestions("work")[:count])]
    assert drawn("catches", jobs=jobs).labels == labels


def test_a_full_console_says_why_no_note_or_job_can_be_added():
    fines = [Fine(id=f"f{number}", amount=1) for number in range(200)]
    assert "**Note** are unavailable. A crew can have at most 200 things open." in drawn("crew", fines=fines)
    assert "**Add Debt** and **Add a job** are unavailable." in drawn("warden", fines=fines)


@pytest.mark.parametrize(("verb", "acts_once"), [("away", True), ("stress_up", False), ("spend", False)])
def test_a_cards_button_acts_once_unless_it_repeats_or_opens_a_form(verb, acts_once):
    assert BUTTONS[verb].on_card(card_data()).custom_id.endswith(":key") == acts_once
