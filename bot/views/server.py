"""`/setup` and `/privacy`."""

from bot.service.use_cases.upkeep import DAYS_AFTER_REMOVAL, DAYS_OF_SILENCE
from bot.views.markup import listed, plain
from bot.views.message import Button, Reply, Style
from bot.views.verbs import Verb, custom_id

SURE = "sure"  # in the custom id of Erase anyway, so that the warning is not given twice

_MAX_CREWS_NAMED = 5
_WHAT_ERASING_LEAVES = (
    "Typed text remains, including a name that someone typed or picked with @, and so do sent messages and earlier "
    "exports. The bot's own backups forget you within six weeks of running."
)
_IF_YOU_HOLD_A_ROLE = (
    "While you hold a crew's role you can still play in it, and your next change stores your id and name and lists "
    "you again."
)
_PRIVACY = f"""\
**What is stored**
Each crew's books and log, with whatever people typed into them. If you were added to a crew or used one, also your \
Discord id and display name. The bot cannot read messages.

**For how long**
A crew, until an admin deletes it. Your id and name, until you erase them or the server's last crew is deleted. All of \
it goes once the bot has run for {DAYS_AFTER_REMOVAL} days since being removed from this server, or for \
{DAYS_OF_SILENCE} silent days if its commands were still in use.

**Erasing**
The button removes your id and name from every crew and log in this server. You leave those crews' lists, and their \
logs will say Someone. It cannot be undone. {_IF_YOU_HOLD_A_ROLE} {_WHAT_ERASING_LEAVES}"""


def setup(role_id: int | None) -> Reply:
    """Says who can register crews: admins, and everyone with that role if there is one."""
    if role_id is None:
        text = "Only admins can register and import crews. To let your Wardens do it, give `/setup` a `warden_role`."
        return Reply(text, private=True)
    text = f"Admins and everyone with <@&{role_id}> can register and import crews, as their Warden."
    return Reply(text, rows=[[Button("Admins only", custom_id(Verb.ADMINS_ONLY))]], private=True)


def privacy() -> Reply:
    return Reply(_PRIVACY, rows=[[Button("Erase my id and name", custom_id(Verb.ERASE), Style.DANGER)]], private=True)


def only_warden(crews: list[str]) -> Reply:
    """The warning before someone erases themselves who is the only Warden of those crews."""
    names = [f"**{plain(name)}**" for name in crews[:_MAX_CREWS_NAMED]]
    if len(crews) > _MAX_CREWS_NAMED:
        names.append(f"{len(crews) - _MAX_CREWS_NAMED} more")
    text = (
        f"You are the only Warden of {listed(names)}, and without one only a server admin can run a crew. "
        "To hand it over, first make someone else a Warden with `/player add`."
    )
    return Reply(text, rows=[[Button("Erase anyway", custom_id(Verb.ERASE, "", SURE), Style.DANGER)]], private=True)


def erased() -> Reply:
    text = (
        "**Erased.** Your id and name are gone from this server's crews and logs. "
        f"{_IF_YOU_HOLD_A_ROLE} {_WHAT_ERASING_LEAVES}"
    )
    return Reply(text, private=True)
