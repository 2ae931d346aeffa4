"""A stat block's figures for the ship itself."""

import re

from rules.engine.model import clipped_line
from rules.importing.printed import NOTHING, amount, maximum, number, number_in, ungrouped
from rules.importing.reading import Draft, Fields
from rules.importing.statblock import Block, title
from rules.starfinder.design import Size
from rules.starfinder.importing import frame
from rules.starfinder.importing.ablative import read_ablative_armor
from rules.starfinder.importing.crew import pilot_ranks, read_crew
from rules.starfinder.importing.systems import read_systems
from rules.starfinder.importing.weapons import listed, read_weapons

_TIER = re.compile(r"\btier\b[: ]{0,3}([\d.-][\d./ ]{0,8})", re.I)
_SIZE = rf"\b({'|'.join(Size)})\b(?![ -](?:range|shields?)\b)[ ,]{{0,2}}([^\n,;(]{{0,60}})"
_ALIGNMENT = "(?:[lnc][gne] |n )?"
_ABILITY = r"^([a-z][\w' -]{0,60}) \((?:ex|su|sp)\).*"


def read_block(block: Block, draft: Draft) -> Fields:
    printed_size, frame_name, above = _size_line(block)
    tier = frame.read_tier(_printed_tier(block), draft)
    speed = draft.require("speed", "speed", block["speed"], amount)
    maneuverability = frame.read_maneuverability(block["maneuverability"], draft)
    hp = draft.require("hp", "hull points (HP)", block["hp"], maximum)
    crew = read_crew(block, tier, draft)
    piloting = number_in(r"([+-]\d{1,2}) (?:to )?piloting", block["modifiers"])
    if piloting is None:
        piloting = 0 if block["modifiers"] else frame.HANDLING[maneuverability] + _thrust(speed)
    size = frame.read_size(printed_size, draft)
    draft.left_to_gm(_abilities(block))
    systems = read_systems(block.inside, block["modifiers"], size, draft)
    shields = block["shields"]
    if not re.search(r"\d", shields) and (points := block.inside.take(r"shield points:? (\d.*)")):
        shields = points[1]
    ablative = [(label, value) for key, label, value in block.fields if key == "ablative"]
    bays = [
        bay
        for key, _, value in block.fields
        if key == "bays" and not re.match(NOTHING, value, re.I)
        for bay in listed(value)
    ]
    return {
        "name": draft.name(_name(above)),
        "tier": tier,
        "size": size,
        "frame": frame_name,
        "speed": speed,
        "maneuverability": maneuverability,
        "ac": draft.require("ac", "AC", block["ac"], number),
        "tl": draft.require("tl", "TL", block["tl"], number),
        "pilot_ranks": pilot_ranks(crew, draft),
        "hp": hp,
        "dt": draft.assume("dt", "damage threshold (DT)", block["dt"], amount, 0),
        "ct": draft.assume(
            "ct", "critical threshold (CT)", block["ct"], number, frame.critical_threshold(hp or 0)
        ),
        "shields": _shields(shields, draft) if shields or not systems["deflector"]["value"] else {},
        "pcu": _power(block["power_core"], draft),
        **systems,
        "ablative_armor": read_ablative_armor(ablative, draft),
        "piloting_modifier": piloting,
        "complement": number(block["complement"]) or 0,
        "bays": frame.fit_bays(bays, draft),
        "weapons": read_weapons(block, draft),
        "crew": crew,
    }


def _size_line(block: Block) -> tuple[str, str, str]:
    """The size and frame, and the part of the heading above them."""
    for pattern in (f"^{_ALIGNMENT}{_SIZE}", _ALIGNMENT + _SIZE):
        if found := list(re.finditer(pattern, block.heading, re.I | re.M)):
            line = found[-1]
            name = re.split(r"\btier\b", line[2].lower())[0].strip(" -")
            above = block.heading[: line.start()]
            return (
                line[1],
                clipped_line(name),
                above if above.strip() else block.heading[line.end() :],
            )
    labelled = re.search(r"\bsize: ?(\w{1,20})", block.text, re.I)
    return labelled[1] if labelled else "", "", block.heading


def _printed_tier(block: Block) -> str:
    """Below the heading only a label counts, because a computer has a tier too."""
    block.outside.take_all(_TIER.pattern)
    if above := _TIER.findall(block.heading):
        return str(above[-1])
    labelled = block.inside.take(r"^ ?tier:? (.{1,8})")
    return labelled[1] if labelled else ""


def _abilities(block: Block) -> list[str]:
    """Those that are listed in a line, and the names of those that have a paragraph."""
    lines = [f"{f.label.lower()} {f.value}" for f in block.fields if f.key == "abilities"]
    return [*lines, *block.inside.take_all(_ABILITY), *block.outside.take_all(_ABILITY)]


def _name(heading: str) -> str:
    """The books print the name and the tier on one line."""
    lines = [_TIER.split(line, maxsplit=1) for line in heading.split("\n")]
    beside_tier = "\n".join(parts[0].rstrip("(:, ") for parts in lines if len(parts) > 1)
    return title(beside_tier) or title("\n".join(parts[0] for parts in lines))


def _thrust(speed: int | None) -> int:
    """The thrusters' modifier to Piloting."""
    bands = ((4, 2), (6, 1), (10, 0), (12, -1))
    return next((modifier for fastest, modifier in bands if (speed or 0) <= fastest), -2)


def _shields(text: str, draft: Draft) -> Fields:
    text = ungrouped(text.lower())
    split = frame.quadrants(text)
    rating = re.split(rf"\b(?:{frame.QUADRANT_WORDS})\b", text)[0]
    printed = re.sub(r"^(?:mk ?\d{1,2} )?[a-z (]+(?=\d)", "", rating)
    if split and amount(printed) is None:
        printed = str(sum(split.values()))
    total = draft.assume("shields", "shield points", printed, amount, 0)
    return frame.fit_quadrants("shield", total, split, draft)


def _power(text: str, draft: Draft) -> int:
    """The output of all cores. "160/175" is the power in use, and then the output."""
    text = ungrouped(text.lower())
    cores = re.findall(r"(?<!\d)(\d{1,6}) ?pcu", text) or re.findall(r"[(/](\d{1,6})\)", text)
    many = number_in(r"(?:^|\()(\d)\b", text) if "each" in text else 1
    if not cores:
        draft.note("I found no power core, so an engineer has no power to divert to shields.")
    # Cores that are listed one by one are not multiplied again.
    return sum(map(int, cores)) * ((many or 2) if len(cores) == 1 else 1)
