"""Ships in and out: any supported text or file to designs, and a design to our own format."""

import re
from base64 import b64decode, encodebytes
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from types import MappingProxyType

from rules.engine.errors import Malformed
from rules.engine.state.design import Design
from rules.importing import ship_format
from rules.importing.documents import documents
from rules.importing.leftovers import with_figures
from rules.importing.printed import tidy
from rules.importing.reading import Draft, Export, Fields, Incomplete, Reader, Reading
from rules.importing.statblock import SPARE, Block
from rules.starfinder.importing import READER as STARFINDER
from rules.starfinder.importing.forms import FORMS as STARFINDER_FORMS
from rules.starwars.importing import READER as STAR_WARS
from rules.starwars.importing.forms import FORMS as STAR_WARS_FORMS

READERS = (STAR_WARS, STARFINDER)
"""Apart from the registry, so that reading a ship at the terminal loads no rules of play."""
FORMS = {STAR_WARS.rules: STAR_WARS_FORMS, STARFINDER.rules: STARFINDER_FORMS}

MAX_BYTES = 2_000_000
MAX_TEXT = 200_000
MAX_SHIPS = 50

_WHAT_I_READ = (
    "I read Star Wars d20 and Starfinder stat blocks, Foundry VTT Starfinder starships, "
    "and ship files that I exported."
)
# These share labels with our games, so they would otherwise be half understood.
_OTHER_GAMES = {
    "Star Wars D6": r"\b(?:hull|maneuverability):? \d{1,2}D\b",
    "Star Wars Saga Edition": r"\b(?:reflex defense:?|ref:?) \d{1,2} \(flat-footed",
    "Fantasy Flight's Star Wars": r"\b(?:silhouette|hull trauma(?: threshold)?):? \d",
    "d20 Future": r"\bautopilot defense:? \d",
}

# A byte-order mark, a chat's code fence and a terminal's colours.
_WRAPPING = re.compile(r"\ufeff|^```[a-z]{0,10}$|```$|\x1b\[[\d;]{0,20}m", re.M)

_ANNEX = re.compile(r"^ {0,20}#~(.*)\n?", re.M)
_ANNEX_HEADING = "# The rest is for the bot: leave it as it is."

_Source = tuple[Reader, Callable[[Draft], Fields]]


def read_ships(
    source: bytes | str, answers: Mapping[str, str] = MappingProxyType({})
) -> tuple[Reading, ...]:
    """Every ship in the source. `answers` replies, by key, to the asks of an earlier reading."""
    sources = list(islice(_sources(_ANNEX.sub("", decode(source))), MAX_SHIPS + 1))
    if not sources:
        raise Malformed(f"I found no ship in that. {_WHAT_I_READ}")
    if len(sources) > MAX_SHIPS:
        raise Malformed(f"A file can hold at most {MAX_SHIPS} ships. Split it up.")

    ships = []
    for number, (reader, read) in enumerate(sources, 1):
        draft = Draft(answers, number if len(sources) > 1 else None)
        ships.append((reader, read(draft) | {"rules": reader.rules}, draft))
    if missing := [what for *_, draft in ships for what in draft.missing]:
        raise Incomplete(
            f"Missing or unreadable: {', '.join(missing[:8])}. Add that and try again.",
            [ask for *_, draft in ships for ask in draft.asks],
        )
    return tuple(_finish(*ship) for ship in ships)


def write_ship(design: Design, annex: bytes = b"") -> str:
    """An annex is whatever else travels with the ship. To any reader it is only comments."""
    lines = [f"#~ {line}\n" for line in encodebytes(annex).decode().split()]
    return ship_format.dumps(design) + (f"\n{_ANNEX_HEADING}\n{''.join(lines)}" if lines else "")


def has_annex(text: str) -> bool:
    return bool(_ANNEX.search(text))


def annexes(text: str) -> list[bytes]:
    """One for each of the ship files that were joined to make the text. Raises `ValueError`."""
    return [b64decode("".join(_ANNEX.findall(file))) for file in ship_format.split(text)]


def file_name(design: Design) -> str:
    """Only letters, digits and hyphens, so that no name can make a path."""
    words = re.findall(r"[^\W_]+", design.name.lower())
    return f"{'-'.join(words) or 'ship'}.toml"


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Malformed(f"A file can be at most {MAX_BYTES // 10**6} MB. Send only the ships.")


def decode(source: bytes | str) -> str:
    check_size(len(source))
    try:
        text = source if isinstance(source, str) else source.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Malformed(
            "That file is not UTF-8 text. Save it as plain text with the UTF-8 encoding, "
            "or paste the stat block."
        ) from None
    return _WRAPPING.sub("", re.sub(r"\r\n?", "\n", text)).replace("\u00a0", " ")


def _sources(text: str) -> Iterator[_Source]:
    if found := documents(text):
        yield from map(_export, found)
    elif len(text) > MAX_TEXT:
        raise Malformed(f"Text can be at most {MAX_TEXT:,} characters. Send only the ships.")
    elif files := ship_format.split(text):
        yield from map(_own_file, files)
    else:
        yield from _stat_blocks(tidy(text))


def _export(document: object) -> _Source:
    for reader in READERS:
        for export in reader.exports:
            if export.recognises(document):
                return reader, partial(_read_export, reader, export, document)
    raise Malformed(f"That JSON holds something other than a starship. {_WHAT_I_READ}")


def _own_file(text: str) -> _Source:
    fields = ship_format.loads(text)
    for reader in READERS:
        if str(fields.get("rules")).lower() == reader.rules:
            return reader, lambda draft: fields | {"name": draft.name(str(fields.get("name", "")))}
    lines = " or ".join(f'rules = "{reader.rules}"' for reader in READERS)
    raise Malformed(f"A ship file names its rules with the line {lines}.")


def _stat_blocks(text: str) -> Iterator[_Source]:
    for game, pattern in _OTHER_GAMES.items():
        if re.search(pattern, text, re.I):
            raise Malformed(f"That is a stat block for {game}, another game. {_WHAT_I_READ}")
    found = [(reader, block) for reader in READERS for block in reader.layout.blocks(text)]
    # The games share labels, so one's weapons would be taken for the other's.
    if len({reader.rules for reader, _ in found}) > 1:
        raise Malformed("That holds stat blocks of both rule sets. Send each set on its own.")
    for reader, block in found:
        yield reader, partial(_read_block, reader, block)


def _read_export(reader: Reader, export: Export, document: object, draft: Draft) -> Fields:
    return ship_format.without_bad_entries(reader.design, export.read(document, draft), draft)


def _read_block(reader: Reader, block: Block, draft: Draft) -> Fields:
    fields = reader.read_block(block, draft)
    block.outside.take(re.escape(fields["name"]).replace("\\ ", " "))
    draft.unused([*block.inside.figures(), *block.outside.figures()])
    draft.spare(with_figures(f"{f.label} {f.value}" for f in block.fields if f.key == SPARE))
    return ship_format.without_bad_entries(reader.design, fields, draft)


def _finish(reader: Reader, fields: Fields, draft: Draft) -> Reading:
    try:
        design = ship_format.validate(reader.design, fields)
    except Malformed as mistake:
        raise Malformed(f"{fields['name']}: {mistake}") from None
    return Reading(design, draft.notes, tuple(draft.asks))
