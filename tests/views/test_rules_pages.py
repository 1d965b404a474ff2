import pytest

from bot.rules.actions.house import EditRow
from bot.service.requests import ReadRules
from bot.views import rules_pages
from tests.helpers.without_discord import Said


@pytest.mark.parametrize(
    ("edit", "difference"),
    [
        ({"name": "Frozen", "effect": "frozen"}, None),
        ({"name": "Iced", "effect": "frozen"}, "12 is **Iced** in place of Frozen."),
        ({"name": "Frozen", "effect": "anxiety"}, "12 is **Frozen**, with another effect."),
        ({"name": "Iced"}, "12 is **Iced** in place of Frozen, with no effect."),
    ],
)
async def test_the_rules_warn_where_they_speak_of_a_row_that_the_crew_has_changed(books, edit, difference):
    await books.open()
    await books.do(EditRow(table="debt", roll=12, text="Brr.", **edit))
    warnings = [line for line in (await books.do(ReadRules(topic="Conditions"))).lines if line.startswith("⚠️")]
    assert warnings == ([f"⚠️ This crew's own Debt table differs: {difference}"] if difference else [])
    assert "⚠️" not in await books.do(ReadRules(topic="Shadow work"))


async def test_a_row_with_no_effect_is_given_by_its_letter(books):
    await books.open(debt=12)
    await books.do(EditRow(table="debt", roll=12, name="Iced", text="Brr."))
    row = await books.do(ReadRules(topic="debt 12"))
    assert row.lines == ["● `12` **Iced** (Debt table)", "*Brr.*"] and "can come up now" in row.reply.embed.footer
    assert "● `12` **Iced**: Brr." in await books.do(ReadRules(topic="Debt table"))


def test_a_search_of_the_rules_gives_each_rows_effect_and_a_menu_of_what_it_found():
    said = Said(rules_pages.rules_page(None, "lock", may_show=False))
    (menu,) = said.reply.controls
    assert [option.label for option in menu.options] == ["Lockdown", "Lockout"]
    assert said.lines[::2] == ["○ `7` **Lockdown** (Debt table)", "○ `17` **Lockout** (Debt table)"]
    assert said.lines[1].endswith("No leaving this system until Debt is reduced.")
