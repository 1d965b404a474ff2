"""Which channels count as a crew's, and where a private crew may be shown.

A crew is private unless everyone in the server can read its home. Where the bot cannot tell, it assumes the worst.
"""

from typing import Literal, Protocol

from bot.records import CrewRecord, Home, Listing

Readers = Literal["everyone", "some", "unknown"]


class Channels(Protocol):
    """What the bot knows about who can read a server's channels."""

    def caller_sees(self, home: Home) -> bool:
        """Whether the caller can read the channel. False if the bot cannot tell."""

    def readers(self, home: Home) -> Readers:
        """Whether everyone in the server can read the channel, or only some."""


class UnknownChannels:
    """The `Channels` of a request that was told nothing about them."""

    def caller_sees(self, home: Home) -> bool:
        return False

    def readers(self, home: Home) -> Readers:
        return "unknown"


def is_public(channels: Channels, crew: CrewRecord | Listing) -> bool:
    """Whether everyone in the server can read the crew's home."""
    return channels.readers(crew.home) == "everyone"


def is_crews_channel(channels: Channels, crew: CrewRecord | Listing, place: Home, parent_id: int | None) -> bool:
    """Whether the place is one of the crew's channels, or a thread under one.

    Its home always counts. Its other channels count only while they are safe for it.
    """
    if crew.home.channel_id in (place.channel_id, parent_id):
        return True
    if place.channel_id in crew.channels:
        return is_safe_for(channels, crew, place, parent_id)
    if parent_id is not None and parent_id in crew.channels:
        # The channel decides, since anyone who can read a channel can start a private thread in it.
        return is_safe_for(channels, crew, Home(parent_id), None)
    return False


def is_safe_for(channels: Channels, crew: CrewRecord | Listing, place: Home, parent_id: int | None) -> bool:
    """Whether the crew may play there. A private crew may only where the bot knows that not everyone can read."""
    is_a_private_thread = parent_id is not None and place.parent_id is None
    return is_public(channels, crew) or is_a_private_thread or channels.readers(place) == "some"
