from bot.records import Logged
from bot.views import notices
from tests.helpers.rules import as_entry, character, crew, do
from tests.helpers.steps import DEBT
from tests.helpers.views import shown


def test_a_question_from_the_first_release_had_no_label_to_repeat():
    assert [notices.answered(label).text for label in ("", "Yes")] == ["-# Answered", "-# Answered: Yes"]


def test_the_plain_text_fallback_tells_the_whole_result():
    outcome = do(crew(debt=3, characters=[character("Ada")]), DEBT, 3)
    entry = as_entry(outcome)
    usual = shown(outcome.crew, entry)
    first, *middle, last = notices.in_plain_text("Tin Widow", Logged(7, entry), {}, "abc").text.splitlines()
    assert first == "**Tin Widow**: entry #7 is saved." and last.endswith("`abc`")
    assert middle == [usual.reply.text, *usual.lines] and middle[-1] == "Stress now: Ada 3"
