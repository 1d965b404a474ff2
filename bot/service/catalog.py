"""Every request, by the key that logs and waiting buttons know it by."""

from bot.rules.actions.catalog import ACTIONS
from bot.rules.engine.request import Request, by_key
from bot.rules.state.entry import Entry
from bot.rules.state.events import LoggedAction
from bot.rules.state.model import from_data
from bot.service import requests

REQUESTS: dict[str, type[Request]] = {**ACTIONS, **by_key(Request, requests)}


def unpacked(request: LoggedAction) -> Request:
    """Rebuild a request from its stored key and arguments. This is the reverse of `requests.packed`."""
    return from_data(REQUESTS[request.key], request.arguments)


def heading_of(entry: Entry) -> str:
    """Return what a refusal or a question calls the entry, such as "Job done"."""
    track = entry.argument("track")
    check = f"{track.title()} Check" if isinstance(track, str) else "Check"
    return entry.title or REQUESTS[entry.key or ""].heading.format(check=check)
