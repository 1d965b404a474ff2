"""The statement: a campaign's figures above its chart. Only a worker process imports this, as it does the chart."""

from collections.abc import Iterable

from bot.records import CrewRecord, Logged
from bot.service.story.statement import Statement
from bot.service.story.what_stands import what_stands
from bot.views.chart import Course, picture
from bot.views.message import Embed, Reply
from bot.views.words import statement as words


def statement(record: CrewRecord, log: Iterable[Logged]) -> Reply:
    crew = record.crew
    figures = Statement()
    course = Course()
    for logged in what_stands(log):
        figures.count(logged.entry)
        course.add(logged)
    figures.close(crew)

    chart, _ = picture(crew.name, course)
    text = "\n".join([words.outcome(crew, figures), *words.figures(crew, figures, shorten=True)])
    embed = Embed(text, crew=crew.name, image=chart.name)
    return Reply("**Statement of account**", embed, upload=chart, private=True)
