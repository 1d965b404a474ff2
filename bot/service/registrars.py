"""Who may register a crew: the server's admins, and the role that `/setup` opened that to."""

from typing import NamedTuple

from bot.rules.refusal import Refusal
from bot.service.context import RequestContext
from bot.store import servers


class Registrars(NamedTuple):
    role_id: int | None
    include_the_caller: bool

    @property
    def in_words(self) -> str:
        """Whom to ask, as it reads inside a sentence."""
        return f"someone with <@&{self.role_id}> or a server admin" if self.role_id else "a server admin"

    @property
    def advice(self) -> str:
        """What to tell someone who has found no crew."""
        if self.role_id:
            return f"Anyone with <@&{self.role_id}> can start one, from `/help`, and so can an admin."
        return "An admin can start one, from `/help`."


async def registrars(ctx: RequestContext) -> Registrars:
    role_id = await servers.warden_role(ctx.db, ctx.guild_id)
    return Registrars(role_id, include_the_caller=ctx.user.admin or role_id in ctx.user.role_ids)


async def need_registrar(
    ctx: RequestContext, attempt: str = "register a crew", advice: str = "Ask one to do it with you as its `warden`"
) -> None:
    who = await registrars(ctx)
    if who.include_the_caller:
        return
    if who.role_id:
        raise Refusal(f"Only {who.in_words} can {attempt}.", advice=f"{advice}, or ask an admin for that role.")
    raise Refusal(
        f"Only a server admin, with Manage Server, can {attempt}.",
        advice=f"{advice}, or to open this to your role with `/setup`.",
    )
