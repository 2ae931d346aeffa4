"""What keeps the bot from posting in a channel, and what cures it."""

from collections.abc import Iterable
from typing import NamedTuple

import discord

from storage.records import Holdup

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
)
"""What the invite link asks for."""

GRANTING = "A moderator can grant the bot's permissions in the channel's settings."

_CURES = {
    Holdup.NO_ACCESS: "Discord denied me access. Check my permissions in this channel.",
    Holdup.LOCKED: "The thread is locked. A moderator can unlock it.",
    Holdup.REJECTED: "Discord rejected my message. A moderator can exempt me from AutoMod.",
}


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def lacking(granted: discord.Permissions, wanted: Iterable[str]) -> tuple[str, ...]:
    """By the names that Discord's settings show."""
    missing = (
        name.replace("read_messages", "view_channel")
        for name in wanted
        if not getattr(granted, name)
    )
    return tuple(name.replace("_", " ").title().replace(" In ", " in ") for name in missing)


class Access(NamedTuple):
    """What an interaction shows of the bot's standing in its channel."""

    invite: str = ""
    """The link to use, if only the commands are installed on this server."""
    missing: tuple[str, ...] = ()
    private_thread: bool = False

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Access":
        client, channel = interaction.client, interaction.channel
        absent = interaction.guild_id and not client.get_guild(interaction.guild_id)
        thread = channel if isinstance(channel, discord.Thread) else None
        sending = "send_messages_in_threads" if thread else "send_messages"
        wanted = "view_channel", sending, "embed_links", "attach_files"
        missing = lacking(interaction.app_permissions, wanted)
        private = thread is not None and thread.is_private()
        return cls(invite_link(client) if absent else "", missing, private)

    @property
    def obstacle(self) -> str:
        """What can be seen to be wrong before any post has failed."""
        if self.invite:
            return f"I am not a member of this server. A manager can [add me]({self.invite})."
        if self.missing:
            return (
                f"I lack permissions here: {', '.join(self.missing)}. A moderator can grant them."
            )
        return ""

    def notice(self, holdup: Holdup) -> str:
        """Nothing for an outage, which nobody here can cure."""
        if holdup is Holdup.OUTAGE:
            return ""
        cure = _CURES[holdup]
        if holdup is Holdup.NO_ACCESS and self.private_thread:
            cure = "This thread is private. Mention me in a message here to add me to it."
        if holdup is Holdup.NO_ACCESS:
            cure = self.obstacle or cure
        return f"⚠ **My posts are not getting through, so no deadline runs.** {cure}"
