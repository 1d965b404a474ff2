"""`/setup` and `/privacy`."""

from discord import ButtonStyle

from bot.ui.message import Reply, button, card, custom_id
from bot.ui.pages import Block, page_of

_STORED = (
    "Each crew's books and log, with whatever people typed into them. If you were added to a crew or acted in one, "
    "also your Discord id and display name. The bot cannot read messages."
)
_KEPT = (
    "A crew, until an admin deletes it. Your id and name, until you erase them or the server's last crew is deleted. "
    "All of it goes 30 days after the bot is removed from this server."
)
_ERASING = (
    "The button removes your id and name from every crew and log in this server. "
    "You leave those crews, and their logs will say Someone. It cannot be undone."
)
_REMAINS = "Typed text such as names and reasons, messages already sent, the host's backups and earlier exports remain."


def setup(role_id: int | None) -> Reply:
    if role_id is None:
        text = "Only admins can register and import crews. To let your Wardens do it, give `/setup` a `warden_role`."
        return Reply(card("Setup", text), private=True)
    text = f"Admins and everyone with <@&{role_id}> can register and import crews, as their Warden."
    return Reply(card("Setup", text), [[button("Admins only", custom_id("admins_only"))]], private=True)


def privacy() -> Reply:
    page = page_of(
        [Block(_STORED, "What is stored"), Block(_KEPT, "For how long"), Block(f"{_ERASING} {_REMAINS}", "Erasing")]
    )
    erase = button("Erase my id and name", custom_id("erase"), ButtonStyle.danger)
    return Reply(page.card("Privacy"), [[erase]], private=True)


def erased() -> Reply:
    return Reply(
        card("Erased", f"Your id and name are gone from this server's crews and logs. {_REMAINS}"), private=True
    )
