from bot.rules.actions.contractors import DismissContractor, EditContractor, Hire
from bot.rules.actions.house import EditRow
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.warden import AddFine, AddReward
from bot.rules.engine.request import Guard
from bot.service.guards import as_of_now, has_changed
from bot.service.use_cases import play
from tests.helpers.steps import DEBT
from tests.helpers.without_discord import stands


async def secret_check(books, *faces):
    """Returns its Reveal button."""
    books.services.chance.faces = list(faces)
    return (await play.roll_in_secret(books.ctx(), DEBT)).reveal


def anxiety(text):
    return EditRow(table="debt", roll=3, name="Anxiety", text=text, effect="anxiety")


async def test_reveal_lapses_when_only_the_letter_of_its_row_is_rewritten(books):
    await books.open(debt=9)
    await books.do(anxiety("Pay."))
    reveal = await secret_check(books, 3)
    assert await stands(books, reveal)
    await books.do(anxiety("Pay now."))
    assert not await stands(books, reveal)


async def test_reveal_lapses_when_the_row_that_consolidation_led_to_is_edited(books):
    await books.open(debt=19)
    led_there = await secret_check(books, 18, 3)
    led_elsewhere = await secret_check(books, 18, 4)
    await books.do(anxiety("Pay."))
    assert (await stands(books, led_there), await stands(books, led_elsewhere)) == (False, True)


async def test_a_button_to_pay_wages_of_nothing_lapses_at_the_smallest_raise(books):
    await books.open()
    await books.do(Hire(name="Vic", salary=0, loyalty=40))
    (vic,) = (await books.crew()).contractors
    guard = as_of_now(await books.record(), Guard(on="wages", thing=vic.id))
    await books.do(EditContractor(target="Vic", salary=1))
    assert has_changed(await books.record(), guard)
    await books.do(DismissContractor(target="Vic", fate="left"))
    assert not has_changed(await books.record(), guard)


async def test_a_dismiss_button_that_is_already_posted_still_matches_its_fine(books):
    await books.open()
    await books.do(AddFine(amount=500))
    (fine,) = (await books.crew()).fines
    posted = Guard(on="amount", thing=fine.id, value="f4dbdf21")
    assert not has_changed(await books.record(), posted)


async def test_a_button_from_the_first_release_lapses_with_any_change(books):
    await books.open()
    guards = (Guard(on="anything", value="1"),)
    await books.do(AddOutlaw(amount=1), guards=guards)
    assert "books have changed since" in await books.refused(AddOutlaw(amount=1), guards=guards)


async def test_the_payday_for_cargo_lapses_if_the_cargo_is_back_on_the_books(books):
    await books.open()
    await books.do(AddReward(kind="cargo"))
    (cargo,) = (await books.crew()).rewards
    await books.do(UseReward(target="cargo"))
    guard = as_of_now(await books.record(), Guard(on="amount", thing=cargo.id))
    assert not has_changed(await books.record(), guard)
    await books.undo()
    assert has_changed(await books.record(), guard)
