"""A ship as a file to download."""

from bot.referee.ship_files import Annex, written
from bot.ui.reply import Document
from rules.engine.state.design import Design
from rules.importing.ship_file import file_name


def document(design: Design, annex: Annex) -> Document:
    # Discord matches an attachment to its place in a message by a name in ASCII.
    name = file_name(design) if file_name(design).isascii() else "ship.toml"
    return Document(name, written(design, annex).encode())
