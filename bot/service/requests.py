"""What can be asked of a crew besides the game's own actions."""

from typing import Literal

from pydantic import JsonValue

from bot.records import Home, Membership
from bot.rules.actions.checks import Check
from bot.rules.actions.creditor import EditCrew
from bot.rules.actions.jobs import AddJob, EditJob
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.rules.actions.unnamed import NameJob
from bot.rules.engine.request import Request, request
from bot.rules.state.events import LoggedAction
from bot.rules.state.model import D20, Id, Positive, Score, Track, model, to_data
from bot.rules.text import TypedCatch, TypedName
from bot.service.context import DiscordUser

ExportFormat = Literal["json", "markdown"]


@model
class _Administrative(Request):
    """A request that is no part of the game, and is logged by its key alone."""

    bookkeeping = True

    def logged(self) -> LoggedAction:
        """Leave out the arguments, since they can hold Discord ids and people's names."""
        return LoggedAction(key=self.key, arguments={})


@request("register", "Crew registered")
class Register(_Administrative):
    name: TypedName
    debt: Score = 0
    outlaw: Score = 0
    creditor: TypedName | None = None
    warden: DiscordUser | None = None
    role_id: int | None = None
    home: Home | None = None


@request("import", "Crew imported")
class Import(_Administrative):
    name: TypedName | None = None


@request("retire", "Crew retired")
class Retire(_Administrative):
    pass


@request("restore", "Crew restored")
class Restore(_Administrative):
    pass


@request("add_players", "Welcome aboard")
class AddPlayers(_Administrative):
    users: tuple[DiscordUser, ...]
    warden: bool | None = None  # the command's option, as waiting buttons store it. Read it through `membership`
    sure: bool = False  # the only Warden has confirmed that they are stepping down

    @property
    def membership(self) -> Membership | None:
        """What the users are to become. With None, newcomers become players and everyone else stays as they are."""
        if self.warden is None:
            return None
        return "warden" if self.warden else "player"


@request("remove_player", "Player removed")
class RemovePlayer(_Administrative):
    user: DiscordUser
    sure: bool = False  # the only Warden has confirmed that they are leaving


@request("undo", "Undo")
class Undo(_Administrative):
    expecting: Positive | None = None  # the entry that the button named. If another is next by now, it is refused


@request("redo", "Redo")
class Redo(_Administrative):
    expecting: Positive | None = None  # as for `Undo`


@request("take_back", "Taken back")
class TakeBack(Request):
    """Reverse one older entry, and keep those that came after it."""

    bookkeeping = True

    entry: Positive


@request("rearrange")
class Rearrange(Request):
    """An edit of the crew, which may also change its role and its home channel."""

    edit: EditCrew
    role_id: int | None = None
    home: Home | None = None
    clear_role: bool = False


@request("cast")
class AssignCharacter(Request):
    """Adding or editing a character, and naming its player."""

    sheet: AddCharacter | EditCharacter
    player: DiscordUser


@request("add_for_player")
class AddForPlayer(Request):
    """Adding a character for someone who is in the crew already, or for nobody."""

    sheet: AddCharacter
    person: Id | None = None


@request("with_catch")
class WithCatch(Request):
    """Posting, naming or editing a job, and setting its catch. Only the action is logged."""

    action: AddJob | NameJob | EditJob  # a form gives its target by id
    catch: Literal[""] | TypedCatch | None  # empty to remove it, and None to leave it as it is


@request("secret_check")
class SecretCheck(Request):
    """A check that only the Warden sees. The crew does not change until it is revealed."""

    check: Check


@request("one_off")
class OneOff(Request):
    """A check against a typed score. Nothing is stored."""

    check: Check
    score: Score
    secret: bool = False


@request("clarify")
class Clarify(Request):
    """A request with an amount that can be read in more than one way."""

    typed: tuple[str, ...]  # the ambiguous amounts
    readings: tuple[tuple[str, str, dict[str, JsonValue]], ...]  # a label, and a request's key and arguments


@request("show")
class Show(Request):
    page: Literal["console", "log", "odds", "chart", "house_rules"]


@request("export")
class Export(Request):
    format: ExportFormat = "json"


@request("pin_console")
class PinConsole(Request):
    pass


@request("open_row_form")
class OpenRowForm(Request):
    """Open the form that edits one row of the Debt or Outlaw table."""

    table: Track
    roll: D20


@request("open_deletion_form")
class OpenDeletionForm(Request):
    """Open the form that asks for the crew's name before it is deleted."""


@request("delete")
class Delete(Request):
    revision: Positive  # the crew's revision when its export was handed over


@request("play_here")
class PlayHere(Request):
    """Make this channel one of the crew's, and then go on with a request."""

    then: LoggedAction
    among: tuple[Id, ...]  # the crews that could play here
    chosen: bool = False  # it is known which crew is meant


@request("rules")
class ReadRules(Request):
    topic: str | None = None


@request("release", "Character released")
class Release(_Administrative):
    """The caller stops playing a character, who stays on the roster."""

    character: Id


def packed(request: Request) -> LoggedAction:
    """Return a request as data, to be stored or carried by another. Unlike `logged`, it keeps every argument."""
    return LoggedAction(key=request.key, arguments=to_data(request))
