"""/ship art"""

from collections.abc import Mapping
from zlib import crc32

from bot.features.hangar.studio import Studio, Subject
from bot.jobs import uploads
from bot.present.text import safe
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash, tap
from bot.ui.reply import Button, ButtonStyle, Document, Picture, Reply
from bot.ui.who import Who
from storage.art import Bearer

_OLD_ART = "old-art.jpg"


def _my_ships(context: Context) -> Mapping[str, str]:
    subjects = Studio(context.referee, context.caller).subjects
    return {key: subject.label for key, subject in subjects.items()}


@slash(
    "ship art",
    "Put your own image on a ship's token",
    Who.ANYONE,
    Option(
        "ship", "Yours in this battle, kept, or in your hangar", required=True, complete=_my_ships
    ),
    Option("file", "A PNG, JPEG or WebP image; none takes the art off", OptionType.FILE),
)
def art(context: Context, ship: str, file: bytes | None = None) -> Reply:
    studio = Studio(context.referee, context.caller)
    subject = studio.find(ship)
    if file is None:
        return _ask_to_remove(studio, subject)
    studio.require_right(subject)
    image, old = context.opened(uploads.token, file), context.referee.store.art.on(subject.bearer)
    studio.put(subject, image)
    return Reply(
        f"**{safe(subject.label)}** now has this on its token."
        + (" The file is what it had before." if old else ""),
        picture=Picture(image, f"The art of {subject.label}", "art.jpg"),
        document=old and Document(_OLD_ART, old.content),
    )


def _ask_to_remove(studio: Studio, subject: Subject) -> Reply:
    image = studio.removable(subject)
    reach = ", and off every other ship that has it from you" if studio.is_mine(image) else ""
    tap_id = take_off.id(*(number or 0 for number in subject.bearer), crc32(image.content))
    return Reply(
        f"Take this art off **{safe(subject.label)}**{reach}? To change it, attach a file instead.",
        [[Button("Take it off", tap_id, ButtonStyle.DANGER)]],
        Picture(image.content, f"The art of {subject.label}", "art.jpg"),
    )


@tap("art_removed", Who.ANYONE)
def take_off(context: Context, ship: int, kept: int, game: int, entrant: int, shown: int) -> Reply:
    studio = Studio(context.referee, context.caller)
    subject = studio.bearing(Bearer(*(number or None for number in (ship, kept, game, entrant))))
    if crc32(studio.removable(subject).content) != shown:
        return Reply("Its art has changed since, so nothing was done.")
    return Reply(
        f"**{safe(subject.label)}** shows its silhouette. Attach this file to put the art back.",
        document=Document(_OLD_ART, studio.remove(subject).content),
        replace=True,
    )
