"""What a handler answers with, as plain data. `wire` turns it into Discord's components."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from bot.present.text import clip, safe, small
from storage.records import Game

T = TypeVar("T")

MENU_OPTIONS = 25
FORM_FIELDS = 5
PLAIN_LENGTH = 2000

_NOT_UPLOADED = (
    "⚠ **Discord did not take the file {}.** Try again in a minute. "
    "If it fails again, check that I may Attach Files here."
)


class ButtonStyle(Enum):
    PLAIN = auto()
    MAIN = auto()
    DANGER = auto()


class Button(NamedTuple):
    label: str
    tap: str
    """From a handler's `Tap.id`."""
    style: ButtonStyle = ButtonStyle.PLAIN


class MenuEntry(NamedTuple):
    value: str
    label: str
    detail: str = ""


class Menu(NamedTuple):
    prompt: str
    tap: str
    entries: Sequence[MenuEntry]


class PeopleMenu(NamedTuple):
    """Discord fills it with everyone on the server, and its tap is given a user's id."""

    prompt: str
    tap: str


Row = Menu | PeopleMenu | list[Button]


class Picture(NamedTuple):
    content: bytes
    alt: str
    name: str


class Document(NamedTuple):
    name: str
    content: bytes


class FormField(NamedTuple):
    """One field of a form."""

    key: str
    label: str
    value: str = ""
    long: bool = False
    required: bool = True
    hint: str = ""
    """Stands below the label, and is left out where a refusal names the field."""


class Form(NamedTuple):
    title: str
    draft: int
    fields: Sequence[FormField]


class Note(NamedTuple):
    """A word to one person."""

    user: int
    channel: int
    direct: "Reply | None"
    """For someone who has asked for direct messages."""
    public: "Reply | None"
    """Posted in the channel, unless a direct message gets through."""
    discreet: bool = False
    """The channel must not learn for whom it is."""


class NewThread(NamedTuple):
    """A thread to open, and the handler to run there. The reply then only points to it."""

    name: str
    handler: Callable[..., "Reply"]


@dataclasses.dataclass(frozen=True)
class Job(Generic[T]):
    """Long work, whose results take the place of the reply that carries it, one after another."""

    work: Callable[[], Iterable[T]]
    """Runs in another process: a module's function, or a `partial` of one over plain data."""
    show: Callable[[T], "Reply"]
    seconds: float = 60
    """The process is ended after this long."""


@dataclasses.dataclass(frozen=True)
class Reply:
    text: str = ""
    """Markdown, in which everything that people typed has been made `safe`."""
    rows: Sequence[Row] = ()
    picture: Picture | None = None
    document: Document | None = None
    form: Form | None = None
    """Where it cannot open at once, the rest of the reply is shown with a button that opens it."""
    caption: str = ""
    """Goes on from the text, under the picture. A phone then shows it with the controls."""
    public: bool = False
    replace: bool = False
    """Take the place of the message that was tapped, if that has the same audience."""
    redrawn: "Reply | None" = None
    """What the panel that was picked from becomes, when the answer is a message of its own."""
    notice: str = ""
    """Stands above the text: why my posts are not getting through."""
    apart: bool = False
    """Posted in the channel and not as the answer, whose options anyone might open."""
    plain: bool = False
    """Sent as ordinary content, which a push notification shows. It can have no picture."""
    users: Sequence[int] = ()
    roles: Sequence[int] = ()
    """The only mentions that notify."""
    silent: bool = False
    postscripts: Sequence["Reply"] = ()
    """Posted in the channel after it. Nothing depends on their arrival."""
    notes: Sequence[Note] = ()
    """Sent once it has gone out, and not tried again."""
    tells_of: Game | None = None
    """The battle whose latest step it announces."""
    board: bool = False
    """It is that battle's board, to be kept up to date."""
    follow_up: Sequence[int] = ()
    """The battles that owe posts or automatic steps once this is sent."""
    job: Job[Any] | None = None
    thread: NewThread | None = None

    @property
    def upload_size(self) -> int:
        return sum(len(file.content) for file in (self.picture, self.document) if file)

    def without_files(self) -> "Reply":
        """A picture gives way to its words, and a document to the news that it is missing."""
        alt = [small(safe(self.picture.alt))] if self.picture else []
        missing = [_NOT_UPLOADED.format(safe(self.document.name))] if self.document else []
        text = "\n".join([*missing, self.text, *alt])
        return dataclasses.replace(self, text=text, picture=None, document=None)


def entries(labels: Mapping[str, str]) -> list[MenuEntry]:
    return [MenuEntry(value, label) for value, label in labels.items()]


def label(text: str, most: int = 100) -> str:
    """For the places where Discord shows text as it is."""
    return clip(text, most)
