"""The simulated Discord as it is on the wire: its messages, its pings, and taps that overlap."""

from copy import deepcopy
from typing import NamedTuple

from simcord.backend.serializers import message_payload
from simcord.enums import InteractionType
from simcord.interactions import base_payload, command_leaves
from simcord.results import InteractionResult, ResponseMessage

from tests.support.table import BUTTON, SELECT, TEXT, walk


def synced_commands(table):
    """Each command that Discord has been told of, with its options."""
    return {
        " ".join(path): leaf.get("options") or []
        for root in table.env.backend.commands[None].values()
        for path, leaf in command_leaves(root)
    }


def messages(table):
    """The channel's messages, private ones included, oldest first."""
    return list(table.env.backend.messages.get(table.channel.id, {}).values())


def answer_to(table, result):
    """The message that answers an interaction, if there is one."""
    reply = (result.followups or [result.response])[-1]
    return reply and table.env.backend.get_message(reply.channel_id, reply.id)


def text_of(message):
    texts = (part["content"] for part in walk(message.components) if part["type"] == TEXT)
    return "\n".join(filter(None, (message.content, *texts)))


def controls_of(message):
    return [part for part in walk(message.components) if part["type"] in (BUTTON, SELECT)]


def tap_of(control):
    """The name under which its tap is declared."""
    return control["custom_id"].partition(":")[0]


def on_ping(table, listener):
    """Call the listener with each new message that notifies anyone, as it is sent."""
    backend = table.env.backend

    def note(event, payload):
        if event == "MESSAGE_CREATE":
            message = backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            if message.ping_user_ids or message.ping_role_ids or message.mention_everyone:
                listener(deepcopy(message))

    backend.subscribers.append(note)


async def use(table, who, message, control, value=None):
    """Tap a button, or pick a menu's value."""
    handle = ResponseMessage(table.env, message)
    if control["type"] == BUTTON:
        return await who.click(handle, custom_id=control["custom_id"])
    return await who.select(handle, [value], custom_id=control["custom_id"])


class Tap(NamedTuple):
    """A tap on a message as it was shown, whatever has become of the message since."""

    user: int
    message: dict
    data: dict

    @classmethod
    def on(cls, table, who, shown, label, entry=None):
        """On the button with that label, or on an entry of the menu with that prompt."""
        backend = table.env.backend
        message = message_payload(backend, backend.get_message(table.channel.id, shown.message.id))
        custom_id = shown.menus[label]["custom_id"] if entry else shown.buttons[label]
        control = next(p for p in walk(message["components"]) if p.get("custom_id") == custom_id)
        data = {"custom_id": custom_id, "component_type": control["type"], "id": control.get("id")}
        picked = {"values": [shown.options(label)[entry]["value"]]} if entry else {}
        return cls(who.id, deepcopy(dict(message)), data | picked)


async def at_once(table, *taps):
    """Deliver every tap before the bot has answered any."""
    backend, results = table.env.backend, []
    for tap in taps:
        record, payload = base_payload(
            backend,
            type=InteractionType.MESSAGE_COMPONENT,
            channel_id=table.channel.id,
            guild_id=table.guild.id,
            user_id=tap.user,
            data=tap.data,
        )
        record.source_message_id = int(tap.message["id"])
        backend.emit("INTERACTION_CREATE", payload | {"message": deepcopy(tap.message)})
        results.append(InteractionResult(table.env, record))
    await table.env.settle()
    assert all(result.acknowledged for result in results)
    return results
