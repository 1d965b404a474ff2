"""Filling in a form, and trying again when it is refused."""

import re

import pytest

from tests.helpers.table import parts


def filled_in(form):
    """What each field holds as the form opens."""
    fields = [part for part in parts(form.modal) if "custom_id" in part]
    chosen = {one["custom_id"]: [o["label"] for o in one.get("options", []) if o.get("default")] for one in fields}
    held = {one["custom_id"]: one.get("value") or one.get("default") or chosen[one["custom_id"]] for one in fields}
    return {name: value for name, value in held.items() if value}


async def test_a_refused_form_opens_again_with_its_text_and_choices_and_acts_once(table):
    await table.aboard(debt=5)
    typed = {"reason": "Tow", "worth": "lots", "paid_in": "Cargo", "payday": True}
    refused = await table.tap("Warden", "End a job", typed)
    again, twice = [await table.press(refused, "Try again") for _ in range(2)]
    assert filled_in(again) == typed | {"paid_in": ["Cargo"]}
    assert not (await table.submit(again, worth="1")).private
    assert "not done twice" in await table.submit(twice, worth="1")


async def test_try_again_is_offered_only_where_other_words_could_help(table):
    await table.aboard(credits="100")
    assert "Try again" in (await table.tap("Crew", "Pay a bill", {"amount": "5000"})).labels
    assert (
        "Try again"
        in (await table.submit(await table.say("crew delete", by=table.admin), table.admin, name="Tin")).labels
    )
    form = await table.tap("Crew", "Shore Leave")
    await table.do("shoreleave start", **{"class": "B"})
    assert "Try again" not in (await table.submit(form, **{"class": "B"})).labels
    await table.do("player add", user=table.stranger)
    assert (await table.tap("Warden", "Share out", {"amount": "900"})).labels == [
        "Split 3 ways",
        "Roster only",
        "Away tonight",
    ]


async def test_after_a_restart_try_again_opens_the_form_empty(table):
    await table.aboard()
    refused = await table.tap("Crew", "Pay a bill", {"amount": "lots"})
    await table.restart()
    assert filled_in(await table.press(refused, "Try again")) == {}


@pytest.mark.parametrize("path", [["Who's here"], ["More", "Remove a character"]])
async def test_an_old_card_opens_no_form_with_an_empty_list(table, path):
    await table.open()
    await table.do("character add", name="Ada", player=table.player)
    card = await table.tap("Warden", *path[:-1])
    await table.do("undo")
    await table.do("player remove", user=table.player)
    assert "no characters" in await table.press(card, path[-1])


async def test_a_form_that_is_bound_to_be_refused_cannot_be_opened(table):
    await table.open(debt=0, outlaw=1)
    more = await table.tap("Warden", "More")
    assert "Reduce Debt" not in more.labels
    await table.do("outlaw set", value=0)
    assert "already 0" in await table.press(more, "Reduce Outlaw")


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        (["Warden", "Add Debt"], {"amount": "1"}),
        (["Lie low"], {"class": "B"}),
        (["Crew", "Shore Leave"], {"class": "B"}),
    ],
)
async def test_a_form_whose_price_has_changed_opens_again_with_the_new_one(table, path, typed):
    await table.aboard(debt=5)
    await table.do("reward add", kind="lie_low")
    form = await table.tap(*path)
    await table.do("debt set", value=10)
    again = await table.press(await table.submit(form, **typed), "Try again")
    assert re.search("5[05]%", again.text) and not (await table.submit(again)).private


@pytest.mark.parametrize("source", ["result", "status"])
@pytest.mark.parametrize(
    ("dice", "label", "fields", "shown"),
    [
        (
            "6",
            "Name the contractor",
            {"name": "Nephew", "salary": "2k", "loyalty": "15"},
            "Nephew** · Loyalty 15 · 2,000cr",
        ),
        ("17", "Name the port", {"port": "Tethys"}, "**Lockout** (Tethys)"),
        ("18 5", "Name the creditor", {"name": "Orbital Trust"}, "Creditor: Orbital Trust"),
    ],
)
async def test_forms_outlive_a_restart_and_act_once(table, source, dice, label, fields, shown):
    await table.open(debt=18)
    result = await table.do("debtcheck", dice=dice)
    message = result if source == "result" else await table.do("crew status")
    assert "Only the Warden" in await table.press(message, label, by=table.player)
    first, second = await table.press(message, label), await table.press(message, label)
    await table.restart()
    assert not (await table.submit(first, **fields)).private
    assert "already settled" in await table.submit(second, **fields)
    assert shown in await table.do("crew status")


async def test_a_form_is_authorized_on_submit(table):
    await table.open(debt=17)
    form = await table.press(await table.do("debtcheck", dice="17"), "Name the port")
    await table.do("player add", by=table.admin, user=table.warden, warden=False)
    assert "Only the Warden" in await table.submit(form, port="Tethys")


async def test_bad_input_in_a_form_names_its_field(table):
    await table.aboard()
    assert "Minimum Stress must be at most 20" in await table.tap("Me", "Edit", {"min_stress": "25"}, by=table.player)
    assert "new Stress or a change" in await table.tap("Me", "Edit", {"stress": "+3"}, by=table.player)
    assert "Amount must be a whole number" in await table.tap("Warden", "Add Debt", {"amount": "lots"})
