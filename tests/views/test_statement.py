from bot.views.message import Upload
from bot.views.statement import statement
from tests.helpers.charts import level_course
from tests.helpers.rules import as_record, crew


def test_the_statement_names_a_creditor_who_never_changed(monkeypatch):
    monkeypatch.setattr("bot.views.statement.picture", lambda *_: (Upload("chart.png", b""), 0))
    reply = statement(as_record(crew(debt=10, creditor="Halcyon")), level_course(1))
    assert "Owed to Halcyon" in reply.embed.text
