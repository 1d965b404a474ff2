"""The topics of `/rules`, and finding those that fit what was typed."""

import re

from bot.rules.state.crew import Crew
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import TRACKS, Track
from bot.rules.tables.rows import Row, table
from bot.rules.text import loose_key
from bot.service.access import CrewAccess
from bot.views.words import rulebook

OVERVIEW = "Both tables"
TABLES: dict[str, Track] = {"Debt table": "debt", "Outlaw table": "outlaw"}
MAIN_TOPICS = (OVERVIEW, *TABLES, *rulebook.topics(HouseRules()))  # each row is a topic too, but not in the menu
STOCK_CREW = Crew(name="The standard rules")  # stands in for a reader who has no crew
# A search for a row by its number, such as "12", "debt 12" or "Outlaw row 3".
_ROW_NUMBER = re.compile(r"(?i)(?P<table>debt|outlaw)?\s*(?:row|roll|#)?\s*(?P<face>\d{1,2})")


def topics(access: CrewAccess | None) -> list[str]:
    """Every topic of `/rules`. Menus that were posted refer to a topic by its position, so new ones go at the end."""
    row_names = [row.name for row in _rows(crew_or_stock(access))]
    return [*MAIN_TOPICS, *row_names]


def search(access: CrewAccess | None, typed: str) -> list[str]:
    """The topics that best fit what was typed: by a row's number, or else by title, or else by text."""
    crew = crew_or_stock(access)
    if row_number := _ROW_NUMBER.fullmatch(typed.strip()):
        return _search_by_number(crew, row_number["table"], int(row_number["face"]))
    return _matching_titles(topics(access), typed) or _titles_with_matching_text(crew, typed)


def _search_by_number(crew: Crew, typed_table: str | None, face: int) -> list[str]:
    """The name of the row for that face, on the table that was typed or else on both."""
    names = []
    for track in TRACKS:
        if typed_table is None or typed_table.lower() == track:
            names += [row.name for row in table(crew, track) if face in row.faces]
    return names


def _matching_titles(all_titles: list[str], typed: str) -> list[str]:
    """The titles that are what was typed, or failing that contain it, or failing that are its singular."""
    titles = list(dict.fromkeys(all_titles))  # a crew can give two rows one name
    key = loose_key(typed)
    if equal := [title for title in titles if loose_key(title) == key]:
        return equal
    if containing := [title for title in titles if key in loose_key(title)]:
        return containing
    return [title for title in titles if loose_key(title) in _possible_singulars(key)]


def _titles_with_matching_text(crew: Crew, typed: str) -> list[str]:
    """The titles of the topics and rows that contain what was typed, or else its singular, or else all its words."""
    texts = rulebook.topics(crew.house_rules)
    for row in _rows(crew):
        texts[row.name] = " ".join([row.in_words, *row.letters])
    key = loose_key(typed)
    if containing := [topic for topic, text in texts.items() if key in loose_key(text)]:
        return containing

    singulars = _possible_singulars(key)
    words = [loose_key(word) for word in typed.split()]
    with_a_singular = []
    with_every_word = []
    for topic, text in texts.items():
        title_and_text = loose_key(f"{topic} {text}")
        if any(singular in title_and_text for singular in singulars):
            with_a_singular.append(topic)
        if all(word in title_and_text for word in words):
            with_every_word.append(topic)
    return with_a_singular or with_every_word


def _possible_singulars(word: str) -> set[str]:
    """Guesses at a singular, such as "fine" and "fin" for "fines". A wrong guess just finds nothing."""
    guesses = {word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)}
    return guesses - {""}


def crew_or_stock(access: CrewAccess | None) -> Crew:
    return access.record.crew if access else STOCK_CREW


def _rows(crew: Crew) -> list[Row]:
    """The rows of both tables, as the crew has them."""
    return [row for track in TRACKS for row in table(crew, track)]
