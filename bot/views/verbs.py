"""Custom ids: `verb:crew:arguments`. They live on in posted messages, so a verb is never renamed."""

from enum import StrEnum


class Verb(StrEnum):
    """The taps that have a handler of their own. Those that make one request are declared in `buttons`."""

    ADD_PLAYERS = "players"
    ADMINS_ONLY = "admins_only"
    BRIEF = "brief"
    CARD = "card"
    CONSOLE = "console"
    CONSOLE_PAGE = "status"
    CONTRACTOR = "contractor"
    CREWS = "crews"
    DELETE = "delete"
    EDIT_ROW = "row"
    ENTRY = "entry"
    ERASE = "erase"
    IDLE_CREWS = "idle"
    ONE_OFF = "one_off"
    LOG = "log"
    ODDS = "odds"
    OFFER = "offer"
    OPEN_CARD = "open"
    PRACTICE = "practice"
    READ = "read"
    RECAP = "recap"
    RECAP_PAGE = "recap_page"
    REGISTER = "register"
    RULES = "rules"
    SHOW_HELP = "show_help"
    SHOW_RECAP = "show_recap"
    SHOW_RULES = "show_rules"
    SHOW_STATEMENT = "show_statement"
    STATEMENT = "statement"
    SUGGEST = "suggest"
    TALLY = "tally"


def custom_id(verb: Verb, crew_id: str = "", *arguments: object) -> str:
    """Joins the parts with colons, such as "log:<crew id>:12". `crew_id` is empty where the tap needs none."""
    return ":".join(map(str, (verb, crew_id, *arguments)))


def verb_of(custom_id: str) -> str:
    return custom_id.partition(":")[0]
