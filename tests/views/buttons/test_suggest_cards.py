from dataclasses import replace

import pytest

from bot.decks.suggestions import all_suggestions
from bot.rules.state.things import Job
from bot.views.buttons import cards
from bot.views.buttons.inputs import ButtonArgs
from bot.views.buttons.suggested import Shown
from tests.helpers.views import card_data_with, drawn_card
from tests.helpers.without_discord import Said


def suggestions(deck):
    return [one for one in all_suggestions().values() if one.deck == deck]


@pytest.mark.parametrize(("deck", "kind"), [("work", ""), ("shadow", "Shadow work, paid in kind · ")])
def test_a_suggested_job_says_if_it_pays_in_kind(deck, kind):
    job = suggestions(deck)[0]
    assert drawn_card("suggestion", Shown.of(job, 0).detail).lines[2] == f"{kind}Worth {job.worth}"


@pytest.mark.parametrize(("count", "labels"), [(3, ["Back"]), (4, ["More catches", "Back"])])
def test_catches_come_three_at_a_time_with_a_way_back(count, labels):
    jobs = [Job(id=f"j{number}", title="Heist") for number in range(count)]
    data = replace(card_data_with(jobs=jobs), catches={job.id: "A trap" for job in jobs})
    assert Said(cards.card("catches", data, ButtonArgs())).labels == labels
