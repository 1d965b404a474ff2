"""Serving the demo's page until the host stops it."""

import asyncio
import threading
import webbrowser

import simcord

from bot.decks.suggestions import all_suggestions
from bot.errors import HostError
from bot.host.demo import simcord_internals
from bot.host.demo.sandbox import sandbox
from bot.host.event_loop import stop_signal


async def demo(port: int | None, open_browser: bool) -> None:
    all_suggestions()  # so that a mistake in a host's deck stops the start, and not a visitor's tap
    stop = stop_signal()
    async with sandbox() as box:
        page = box.env.preview(box.channel, viewers=list(box.people.values()), layout="channel", port=port)
        simcord_internals.adapt_for_visitors(page, box.mentionables())
        try:
            async with page as preview:
                print(f"The demo is at {preview.url}\n\nNothing is kept. Ctrl-C stops it.", flush=True)
                if open_browser:
                    threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
                endings = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        except (OSError, simcord.SetupError) as error:
            raise HostError(f"The demo could not start: {error}. Try another --port, or leave it out.") from None
