import pytest

from bot.views.message import Button
from bot.views.pages import MAX_SECTION, MAX_TEXT, Block, page_of


@pytest.mark.parametrize(
    ("blocks", "number", "footer", "turns_to"),
    [
        (25, 1, "", {}),
        (26, 1, "Page 1 of 2", {"Next": "2"}),
        (51, 2, "Page 2 of 3", {"Previous": "1", "Next": "3"}),
        (51, 9, "Page 3 of 3", {"Previous": "2"}),
    ],
)
def test_a_page_says_which_it_is_and_turns_to_its_neighbors(blocks, number, footer, turns_to):
    page = page_of([Block("Line")] * blocks, number)
    assert (page.embed().footer, {button.label: button.custom_id for button in page.buttons(str)}) == (footer, turns_to)


def test_a_block_of_buttons_alone_leaves_no_blank_line():
    assert page_of([Block("One"), Block(""), Block("Two")]).embed().text == "One\nTwo"


@pytest.mark.parametrize(
    ("blocks", "pages"),
    [
        ([Block("x")] * 25, 1),
        ([Block("x")] * 26, 2),
        ([Block("x" * (MAX_TEXT - 4)), Block("x", heading="h")], 1),
        ([Block("x" * (MAX_TEXT - 3)), Block("x", heading="h")], 2),
        ([Block("x", controls=[Button("b", "b")])] * 15, 1),
        ([Block("x", controls=[Button("b", "b")])] * 16, 2),
        ([Block("x" * (MAX_TEXT + 1))], 1),
    ],
)
def test_a_page_is_filled_to_its_limits(blocks, pages):
    last = page_of(blocks, 9)
    assert (last.number, last.total) == (pages, pages)
    assert [button.label for button in last.buttons(str)] == ["Previous"] * (pages - 1)


@pytest.mark.parametrize(("length", "sections"), [(MAX_SECTION - 2, 1), (MAX_SECTION - 1, 2)])
def test_blocks_share_a_section_while_they_fit(length, sections):
    assert len(page_of([Block("x" * length, "h"), Block("x", "h")]).embed().sections) == sections
