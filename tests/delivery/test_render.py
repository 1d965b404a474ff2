"""Replies as Discord is sent them, and controls as they are read back from a message."""

from types import SimpleNamespace

import discord
import pytest

from bot.delivery.render import Renderer, controls_of, modal
from bot.views.message import Button, Divider, Embed, Form, Menu, Option, Reply, Style, TextField, UserMenu
from tests.helpers.table import parts

pytestmark = pytest.mark.sqlite_only

PAY, REFUSE = Button("Pay", "pay:a", Style.PRIMARY), Button("Refuse", "refuse:a", disabled=True)
WHO = Menu("Whose save?", "save:a", [Option("Bo", "1")])


def sent(reply):
    return Renderer().message(reply)["view"].to_components()


def test_a_plain_reply_is_sent_as_nothing_but_its_text():
    assert Renderer().message(Reply("Done.")) == {"content": "Done."}


async def test_a_layout_that_replaces_an_ordinary_message_clears_its_text_and_embed():
    edit = Renderer().message(Reply(layout=["Crew"]), editing=True)
    assert (edit["content"], edit["embed"]) == (None, None)


def test_an_embed_shows_its_crew_its_footer_and_its_picture():
    embed = Embed("", crew="Tin Widow", footer="As of #3", image="chart.png")
    drawn = Renderer().message(Reply(embed=embed))["embed"]
    assert (drawn.author.name, drawn.footer.text) == ("Tin Widow", "As of #3")
    assert (drawn.image.url, drawn.description) == ("attachment://chart.png", None)


async def test_short_rows_stay_apart():
    rows = sent(Reply(rows=[[PAY], [REFUSE]]))
    assert [[part["label"] for part in row["components"]] for row in rows] == [["Pay"], ["Refuse"]]


async def test_a_layout_keeps_its_dividers():
    kinds = [discord.ComponentType(part["type"]).name for part in sent(Reply(layout=["Crew", Divider(), [PAY]]))]
    assert kinds == ["text_display", "separator", "action_row"]


async def test_long_labels_and_titles_are_cut_to_what_discord_takes():
    long = "x" * 200
    rows = sent(Reply(rows=[[Button(long, "a")], [Menu("Pick", "b", [Option(long, "1", long)])]]))
    button, (option,) = rows[0]["components"][0], rows[1]["components"][0]["options"]
    texts = modal(Form(long, [])).title, button["label"], option["label"], option["description"]
    assert [len(text) for text in texts] == [45, 80, 100, 100]


@pytest.mark.parametrize("reply", [Reply(rows=[[PAY]]), Reply(layout=[[PAY]])])
async def test_discord_py_is_left_no_message_to_remember(reply):
    assert Renderer().message(reply)["view"].is_finished()


async def test_discord_py_is_left_no_form_to_remember():
    assert modal(Form("Note", [TextField("note", "Note")])).is_finished()


async def test_controls_are_read_back_as_they_were_sent_except_for_a_link():
    rows = sent(Reply(rows=[[PAY, REFUSE], [WHO], [UserMenu("Add players", "add:a")]]))
    rows[0]["components"].append({"type": 2, "style": 5, "label": "Manual", "url": "https://example.com"})
    *controls, people = controls_of(SimpleNamespace(components=[discord.ActionRow(row) for row in rows]))
    assert controls == [PAY, REFUSE, WHO]
    assert isinstance(people, UserMenu) and people.placeholder == "Add players"


async def test_a_sixth_button_goes_on_a_row_of_its_own():
    drawn = Renderer().message(Reply(layout=[[Button(str(number), str(number)) for number in range(6)]]))
    assert [len(row.children) for row in drawn["view"].children] == [5, 1]


async def test_forms_are_drawn_to_suit_their_fields(table):
    def fields(seen):
        return {part["custom_id"]: part for part in parts(seen.modal) if "custom_id" in part}

    await table.aboard(debt=5)
    row, note = fields(await table.say("table edit", table="outlaw", roll=1)), fields(await table.tap("Crew", "Note"))
    leave, here = fields(await table.tap("Crew", "Shore Leave")), fields(await table.tap("Warden", "Who's here"))
    removal, share = fields(await table.tap("Warden", "More", "Remove")), fields(await table.tap("Warden", "Share out"))
    menu, radio = discord.ComponentType.select.value, discord.ComponentType.radio_group.value
    lists = share["from"], removal["fate"], leave["class"], row["effect"], here["here"]
    assert [(len(field["options"]), field["type"]) for field in lists] == [
        (1, menu), (2, radio), (5, radio), (6, menu), (2, menu),
    ]  # fmt: skip
    assert [(field["min_values"], field["max_values"]) for field in (row["effect"], here["here"])] == [(1, 1), (0, 2)]
    assert (note["note"]["style"], row["text"]["style"]) == (
        discord.TextStyle.short.value,
        discord.TextStyle.long.value,
    )
