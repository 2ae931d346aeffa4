"""Replies as Discord's components, cut to Discord's limits."""

import hashlib
import io
import re
from pathlib import PurePosixPath
from textwrap import wrap
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

import aiohttp
import discord
from discord import ui

from bot.present.text import blocks_closed, clip
from bot.ui.reply import (
    PLAIN_LENGTH,
    Button,
    ButtonStyle,
    Form,
    Menu,
    PeopleMenu,
    Picture,
    Reply,
    Row,
    label,
)

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_FIELD_LABEL = 45
_LAID_OUT_LENGTH = 4000
"""Of all the text in a message that is made of components."""
_STYLES = {
    ButtonStyle.PLAIN: discord.ButtonStyle.secondary,
    ButtonStyle.MAIN: discord.ButtonStyle.primary,
    ButtonStyle.DANGER: discord.ButtonStyle.danger,
}


class Component(ui.DynamicItem[Any], template=r"(?s).+"):
    """Every button and menu. It is rebuilt from its id at each tap, and handed to the client."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        picked = self.item.values if isinstance(self.item, ui.Select) else []
        if isinstance(self.item, ui.UserSelect):
            picked = [str(user.id) for user in self.item.values]
        interaction.client.dispatch("tap", interaction, self.custom_id, picked)


class Attached(NamedTuple):
    """The picture that a message shows. An edit that lists it keeps it, with no upload."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, Any]:
        """discord.py asks this of whatever an edit lists."""
        return self._asdict()

    def is_of(self, picture: Picture | None) -> bool:
        return picture is not None and self.filename == _filename(picture)


def attached(message: discord.Message | None) -> Attached | None:
    """Discord leaves a gallery's file out of the message's own list of attachments."""
    for part in message.components if message else ():
        if isinstance(part, discord.MediaGalleryComponent):
            media = part.items[0].media
            if media.attachment_id:
                return Attached(media.attachment_id, PurePosixPath(urlsplit(media.url).path).name)
    return None


def _filename(picture: Picture) -> str:
    """It holds a hash of the picture, so that a message itself tells which one it shows."""
    return f"{hashlib.sha256(picture.content).hexdigest()[:16]}-{picture.name}"


def _button(button: Button) -> Component:
    style = _STYLES[button.style]
    return Component(ui.Button(label=label(button.label, 80), custom_id=button.tap, style=style))


def _select(menu: Menu) -> Component:
    options = [
        discord.SelectOption(
            label=label(e.label), value=e.value, description=label(e.detail) or None
        )
        for e in menu.entries
    ]
    return Component(ui.Select(custom_id=menu.tap, placeholder=label(menu.prompt), options=options))


def _controls(row: Row) -> list[Component]:
    if isinstance(row, PeopleMenu):
        return [Component(ui.UserSelect(custom_id=row.tap, placeholder=label(row.prompt)))]
    return [_select(row)] if isinstance(row, Menu) else list(map(_button, row))


def _text(reply: Reply) -> str:
    rest = "" if reply.picture else reply.caption
    return blocks_closed("\n".join(filter(None, (reply.notice, reply.text, rest))))


def _plain(reply: Reply) -> dict[str, Any]:
    view = ui.View(timeout=None)
    for number, row in enumerate(filter(None, reply.rows)):
        for control in _controls(row):
            control.row = number
            view.add_item(control)
    return {"content": clip(_text(reply), PLAIN_LENGTH), "view": view}


def _laid_out(
    reply: Reply, files: list[discord.File | Attached], kept: Attached | None
) -> dict[str, Any]:
    view = ui.LayoutView(timeout=None)
    caption = clip(reply.caption, _LAID_OUT_LENGTH - 300) if reply.picture else ""
    view.add_item(ui.TextDisplay(clip(_text(reply), _LAID_OUT_LENGTH - len(caption)) or "Done."))
    if picture := reply.picture:
        name = _filename(picture)
        files.append(
            kept or discord.File(io.BytesIO(picture.content), name, description=picture.alt)
        )
        item = discord.MediaGalleryItem(f"attachment://{name}", description=picture.alt)
        view.add_item(ui.MediaGallery(item))
    if caption:
        view.add_item(ui.TextDisplay(caption))
    if document := reply.document:
        files.append(discord.File(io.BytesIO(document.content), document.name))
        view.add_item(ui.File(f"attachment://{document.name}"))
    for row in filter(None, reply.rows):
        view.add_item(ui.ActionRow(*_controls(row)))
    # An edit that lays out a plain message must empty its content.
    return {"content": None, "view": view}


def message(reply: Reply, *, editing: bool = False, kept: Attached | None = None) -> dict[str, Any]:
    """The arguments with which discord.py sends it, or edits a message into it."""
    files: list[discord.File | Attached] = []
    arguments = _plain(reply) if reply.plain else _laid_out(reply, files, kept)
    # discord.py keeps no finished view, so none can time out or pile up in memory.
    arguments["view"].stop()
    mentions = discord.AllowedMentions(
        everyone=False,
        users=[discord.Object(user) for user in reply.users],
        roles=[discord.Object(role) for role in reply.roles],
    )
    return {**arguments, "allowed_mentions": mentions, "attachments" if editing else "files": files}


def modal(form: Form) -> ui.Modal:
    shown = ui.Modal(title=label(form.title, 45), custom_id=str(form.draft))
    for field in form.fields:
        style = discord.TextStyle.paragraph if field.long else discord.TextStyle.short
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=field.key, default=field.value or None, style=style, required=field.required
        )
        # What does not fit the label goes on in the line below.
        text, *rest = wrap(field.label, _FIELD_LABEL)
        hint = " ".join((*rest, field.hint)).strip()
        shown.add_item(ui.Label(text=text, description=label(hint) or None, component=box))
    # Its answers are matched to their draft and not to this object, so they survive a restart.
    shown.stop()
    return shown


def is_pick(interaction: discord.Interaction) -> bool:
    return "values" in (interaction.data or {})


def answers(interaction: discord.Interaction) -> tuple[int, dict[str, str]]:
    """A submitted form's draft, and what was typed in it."""
    data: Any = interaction.data
    boxes = (row["component"] for row in data["components"])
    return int(data["custom_id"]), {box["custom_id"]: box.get("value") or "" for box in boxes}
