"""/ship art"""

from collections.abc import Mapping

from bot import uploads
from bot.chat.context import Context
from bot.chat.declare import Kind, Option, slash
from bot.chat.reply import Picture, Reply
from bot.present.text import safe
from bot.referee.art import Studio


def _my_ships(context: Context) -> Mapping[str, str]:
    subjects = Studio(context.referee, context.caller).subjects
    return {key: subject.label for key, subject in subjects.items()}


@slash(
    "ship art",
    "Put your own image on a ship's token",
    Option(
        "ship", "Yours in this battle, kept, or in your hangar", required=True, complete=_my_ships
    ),
    Option("file", "A PNG, JPEG or WebP image; none takes the art off", Kind.FILE),
)
def art(context: Context, ship: str, file: bytes | None = None) -> Reply:
    studio = Studio(context.referee, context.caller)
    subject = studio.find(ship)
    if file is None:
        studio.remove(subject)
        return Reply(f"**{safe(subject.label)}** shows its silhouette.")
    image = context.opened(uploads.token, file)
    studio.put(subject, image)
    return Reply(
        f"**{safe(subject.label)}** now has this on its token.",
        picture=Picture(image, f"The art of {subject.label}", "art.jpg"),
    )
