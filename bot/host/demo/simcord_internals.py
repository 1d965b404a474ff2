"""Every use of simcord's private names, which is why its version is pinned exactly.

simcord's page is a developer's workbench, and has no option to be anything else. The files in `page/` are added
to it, and rely on the ids of its elements.
"""

import asyncio
import secrets
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from discord import app_commands
from simcord.preview import _markdown

from bot.host.demo import line_breaks, typed_commands
from bot.host.demo.typed_values import Mentionables, Mistake

_PAGE = files("bot.host.demo") / "page"
_SHOWN_ONLY_IN_THEIR_OWN_TAB = ("click", "select", "modal_submit")  # kinds of action


def name_the_bot(env: simcord.Env, name: str) -> None:
    env.backend.bot_user.name = name


def leave_refusals_to_the_bot(tree: app_commands.CommandTree[Any]) -> None:
    """Removes simcord's wrapper, which calls a command failed even when the bot has answered a mistyped option."""
    del tree.on_error


async def catch_up(env: simcord.Env) -> None:
    """Moves simcord's clock to just past the real time, so that what the bot does next is not ahead of it."""
    behind = datetime.now(UTC) + timedelta(seconds=2) - env.now()
    await env.advance_time(max(behind.total_seconds(), 0))


def adapt_for_visitors(preview: Any, mentionables: Mentionables) -> None:
    """Changes the page, which must not have been opened yet."""
    _add_our_files(preview)
    _answer_whether_a_key_is_right(preview)
    _run_typed_commands(preview, mentionables)
    _keep_every_tab_current(preview)
    _keep_the_clock_running(preview)
    _let_tabs_take_turns(preview)  # the last to wrap an action, so that a turn covers the other wrappers' work
    _count_relative_times_from_now(preview)
    _draw_markup_as_discord_does()


def _add_our_files(preview: Any) -> None:
    server = preview._server
    serve = server._static
    scripts = {f"/demo/{file.name}": file for file in _PAGE.iterdir() if file.name.endswith(".js")}
    appended = {
        "/app.js": 'import "/demo/main.js";',
        "/preview.css": (_PAGE / "page.css").read_text(encoding="utf-8"),
    }

    async def serve_with_ours(request: web.Request) -> web.Response:
        if request.path in scripts:
            script = scripts[request.path].read_text(encoding="utf-8")
            return web.Response(text=script, content_type="text/javascript", headers=server._SECURITY_HEADERS)
        response: web.Response = await serve(request)
        if request.path in appended:
            response.text = f"{response.text}\n{appended[request.path]}"
        return response

    server._STATIC_FILES = server._STATIC_FILES | dict.fromkeys(scripts)  # simcord makes a route of each key
    server._static = serve_with_ours


def _answer_whether_a_key_is_right(preview: Any) -> None:
    """simcord's page does not say why it is out of touch, so ours asks here."""
    server = preview._server
    serve = server._static

    async def serve_or_answer(request: web.Request) -> web.Response:
        if request.path != "/demo/key":
            response: web.Response = await serve(request)
            return response
        key = request.headers.get("X-Demo-Key", "")
        is_right = key.isascii() and secrets.compare_digest(key, preview.capability)
        return web.Response(status=204 if is_right else 401, headers=server._SECURITY_HEADERS)

    server._STATIC_FILES = server._STATIC_FILES | {"/demo/key": None}
    server._static = serve_or_answer


def _run_typed_commands(preview: Any, mentionables: Mentionables) -> None:
    """simcord runs a command only if it was picked from the list. Typed out and sent, it would be posted as chat."""
    act = preview._action
    commands = [each for each in preview.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]

    def as_if_picked(typed: str, catalog: dict[str, Any]) -> dict[str, Any]:
        command, rest = typed_commands.find_command(typed, commands)
        listed = next((entry for entry in catalog["entries"] if entry["invocation"] == command.qualified_name), None)
        if listed is None:
            raise Mistake(f"Discord offers /{command.qualified_name} only to admins. Change You are to Admin.")
        return {
            "kind": "run_command",
            "command_id": listed["commandId"],
            "path": listed["path"],
            "schema_fingerprint": listed["schemaFingerprint"],
            "options": typed_commands.read_options(command, rest, mentionables),
        }

    async def read_and_act(tab: str, action: Any) -> Any:
        is_a_message = isinstance(action, dict) and action.get("kind") == "send_message"
        typed = str(action.get("content")).strip() if is_a_message else ""
        if not typed.startswith("/"):
            return await act(tab, action)
        page = preview._get_page(tab)
        try:
            picked = as_if_picked(typed, page.command_catalog)
        except Mistake as mistake:
            # The page keeps the text of a rejected message, and `typing.js` shows the mistake beside it.
            receipt = preview._reject(page, "validation-failed", request_id=action.get("request_id"))
            receipt["mistake"] = str(mistake)
            return receipt
        return await act(tab, action | picked)

    preview._action = read_and_act


def _keep_every_tab_current(preview: Any) -> None:
    """The page names a button by its position. In a tab that is out of date, a tap would press another button.

    simcord refuses such a tap once that tab's picture of the channel has been replaced, so every tap replaces them all.
    """
    act = preview._action

    async def act_and_refresh(tab: str, action: Any) -> Any:
        receipt = await act(tab, action)
        if receipt["settlement"] == "settled" and action["kind"] in _SHOWN_ONLY_IN_THEIR_OWN_TAB:
            await preview.refresh()
        return receipt

    preview._action = act_and_refresh


def _keep_the_clock_running(preview: Any) -> None:
    """simcord's clock stands still, so every message would bear the time at which the demo started."""
    act = preview._action

    async def catch_up_and_act(tab: str, action: Any) -> Any:
        await catch_up(preview.env)
        return await act(tab, action)

    preview._action = catch_up_and_act


def _let_tabs_take_turns(preview: Any) -> None:
    """simcord turns an action away while another tab's is under way, as when two tabs reload after a break."""
    act = preview._action
    turn = asyncio.Lock()

    async def wait_and_act(tab: str, action: Any) -> Any:
        async with turn:
            return await act(tab, action)

    preview._action = wait_and_act


def _count_relative_times_from_now(preview: Any) -> None:
    """simcord counts from when the page was last refreshed, so a check made since then would be "in 2 minutes"."""
    publish = preview._publish

    def publish_as_of_now(tab: Any, **options: Any) -> None:
        preview.capture_time = datetime.now(UTC) + timedelta(seconds=1)  # or a check could read "was now"
        publish(tab, **options)

    preview._publish = publish_as_of_now


def _draw_markup_as_discord_does() -> None:
    """Discord draws a channel's mention in an embed too, and breaks lines in its own way."""
    for field in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[field]["mentions"] = True
    expand_quotes = _markdown._discord_multiline_quotes
    _markdown._discord_multiline_quotes = lambda text: line_breaks.as_on_discord(expand_quotes(text))
