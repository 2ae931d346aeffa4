"""The labels of a Starfinder stat block."""

from rules.engine.words import spaced
from rules.importing.printed import BRACKETS, NOTHING
from rules.importing.statblock import CLAUSE, LOOSE, SPARE, WHOLE, Label, Layout
from rules.starfinder.design import Maneuverability, Role
from rules.starfinder.importing import ablative
from rules.starfinder.importing.frame import MOUNT_WORDS

_POINTS = rf"\d|{NOTHING}"
_RATING = "|".join((*Maneuverability, r"[a-z]{1,12}(?= \(turn|;|$)"))
_SHIELDS = r"(?:[a-z]{3,14} ){0,2}(?:mk )?(?:\(?\d|\(forward \d)"
_MOUNT = "|".join(MOUNT_WORDS.values())
_ROLE = f"(?:{'|'.join(map(spaced, Role))})s?"
_NAMED_BONUS = rf"(?!{_ROLE} [a-z]|modifier)(?:[a-z]{{1,20}}[ :]{{1,2}}){{1,2}}[+-] ?\d"
_SKILLS = rf"{BRACKETS}[ :-]{{0,4}}(?:{_NAMED_BONUS}|[+-] ?\d)|{_NAMED_BONUS}"
_OF_THE_SHIP = "(?<!temporary )(?<!temp )(?<!squadron )"
_NOT_IN_A_LIST = "(?:(?<!, )|(?=[a-z ]{1,20}:))"
_OUTPUT = rf"\A[^;(\n]*{BRACKETS}|\([^()]{{0,30}}pcu[^()]{{0,30}}\)|[\d,]{{1,7}}\s?pcu"
_MODIFIER = r"[+-]\d{1,2}\s(?:to\s)?(?:any\s\w{1,9}\scheck|piloting|computers)"

LAYOUT = Layout(
    labels={
        "speed": Label("speed", _POINTS),
        "maneuverability": Label(r"man[eo]{1,2}u?v[a-z]{1,3}bility", _RATING),
        "ac": Label(r"ac|armou?r class(?: \(ac\))?", r"\d"),
        "tl": Label(r"tl|target lock(?: \(tl\))?", r"\d"),
        "hp": Label(rf"{_OF_THE_SHIP}(?:hp|(?:hull|hit) points(?: \(hp\))?)", r"\d"),
        "dt": Label(r"dt|damage threshold(?: \(dt\))?", _POINTS),
        "ct": Label(r"ct|critical threshold(?: \(ct\))?", _POINTS),
        "abilities": Label(
            r"immunities|weaknesses|(?:other|defensive|offensive|special(?!.{10}\n)) abilities",
            uses=WHOLE,
        ),
        "ablative": Label(ablative.LABEL, ablative.VALUE, ablative.FIGURES),
        LOOSE: Label(
            f"{_NOT_IN_A_LIST}(?:systems|sensors|security|crew|fortified hull)|ablative armou?r"
            "|reinforced bulkheads?|deflector shields?|shields?(?=[a-z :]{0,20}deflector)"
            "|shields?(?=:? (?!none)(?:[a-z]{5,8} )?ablative)"
        ),
        "shields": Label(
            "(?<!deflector )shields?",
            f"{NOTHING}|{_SHIELDS}",
            rf"{CLAUSE}|\b(?:{_MOUNT}):?\s?\d{{1,7}}",
        ),
        "attack": Label(
            r"(?:attacks?|weapons?) ?\([a-z ,/]{1,30}\)"
            rf"|^attacks? (?:{_MOUNT})|^(?:{_MOUNT}) attacks?"
            rf"|^(?:{_MOUNT})(?: arc| weapons?)?(?= ?: ?[a-z])",
            r"\S",
            WHOLE,
        ),
        "unplaced": Label(r"(?:attacks?|weapons?)(?= ?:)", uses=WHOLE),
        "power_core": Label(r"power cores?(?:\(s\))?", r"[a-z\d ]{0,40}\(\d", _OUTPUT),
        "bays": Label("expansion bays?", "[a-z]", WHOLE),
        "modifiers": Label("modifiers?", r"[+-]\d", _MODIFIER),
        "complement": Label("complement", r"\d(?!\d*d\d)"),
        SPARE: Label(
            "drift(?: engine|(?! [a-z]))|build points"
            f"|{_NOT_IN_A_LIST}(?:thrusters|environment|organization)"
        ),
        "skills": Label("skills|^(?:ai(?: array)?|vi|virtual intelligence)", _SKILLS, WHOLE),
        "crew": Label(_ROLE, _SKILLS, WHOLE),
        "officer": Label(f"^{_ROLE}", r"[+-] ?\d", WHOLE),
    },
    figures=frozenset({"speed", "maneuverability", "ac", "tl", "hp", "dt", "ct", "shields"}),
    lists=frozenset(
        {"abilities", "ablative", "attack", "unplaced", "bays", "skills", "crew", "officer"}
    ),
    openers=frozenset({"speed"}),
    hallmarks=frozenset({"tl", "ct", "attack"}),
)
