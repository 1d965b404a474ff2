from bot.rules.state import events as ev
from tests.helpers.rewinds import lines_of_a_take_back, paid_on_paper


def test_a_single_credit_with_a_share_in_doubt_goes_back_on():
    unsure = ev.Unsure(character="Ada", field="credits", amount=-1, shared=True, copied_in=[5])
    assert lines_of_a_take_back(paid_on_paper(1), unsure) == [
        "Anyone with a part in the 1cr who is not named below puts it on their sheet.",
        "If the figure copied in #5 included this, Ada gains their part of the 1cr. The books keep it until corrected.",
    ]


def test_the_purse_has_an_if_of_its_own():
    unsure = [ev.Unsure(character=name, field="credits", amount=70, copied_in=[5]) for name in ("Ada", None)]
    assert lines_of_a_take_back(*unsure) == [
        f"If the figure copied in #5 included this, {order}. The books keep it until corrected."
        for order in ("Ada takes 70cr off", "the purse loses 70cr")
    ]
