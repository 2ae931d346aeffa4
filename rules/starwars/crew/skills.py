"""A character's figures, with the names that a Star Wars d20 sheet prints for them."""

from rules.engine.state.crew import SheetField
from rules.engine.words import fold

PILOT_SKILL, GUNNERY, ENGINEERING = "piloting", "gunnery", "engineering"
COMPUTERS, ASTROGATE = "computers", "astrogate"
FORCE_POINTS, FORCE_DICE = "force_points", "force_dice"
_OTHER_SKILLS = {
    fold(label).replace(" ", "_"): label
    for label in (
        *("Appraise", "Bluff", "Climb", "Craft", "Demolitions", "Diplomacy"),
        *("Disable Device", "Disguise", "Entertain", "Escape Artist", "Forgery", "Gamble"),
        *("Gather Information", "Handle Animal", "Hide", "Intimidate", "Jump", "Knowledge"),
        *("Listen", "Move Silently", "Profession", "Ride", "Search", "Sense Motive"),
        *("Sleight of Hand", "Spot", "Survival", "Swim", "Treat Injury", "Tumble"),
        *("Affect Mind", "Battlemind", "Drain Energy", "Empathy", "Enhance Ability"),
        *("Enhance Senses", "Farseeing", "Fear", "Force Defense", "Force Grip", "Force Lightning"),
        *("Force Push", "Force Stealth", "Force Strike", "Friendship", "Heal Another"),
        *("Heal Self", "Illusion", "Move Object", "See Force", "Telepathy"),
    )
} | {"balance_skill": "Balance"}  # On a Starfinder sheet, "balance" is the shields' action.
"""No rule of a fight rolls these, but an action of the GM's own may."""

SKILLS = (
    SheetField(
        PILOT_SKILL, "Your Pilot bonus, without the ship's size or speed", printed=("Pilot",)
    ),
    SheetField(
        GUNNERY,
        "Your attack bonus, without the ship's size or fire control",
        printed=("Ranged", "Ranged Attack", "Ranged Attack Bonus"),
    ),
    SheetField("initiative", "Your initiative bonus, without the ship's size", printed=("Init",)),
    SheetField("piloting_ranks", "Your ranks in Pilot", low=0, high=30, printed=("Pilot ranks",)),
    SheetField(
        ENGINEERING, "Your Repair bonus, for shields, repairs and assists", printed=("Repair",)
    ),
    SheetField(COMPUTERS, "Your Computer Use bonus, for sensors", printed=("Computer Use",)),
    SheetField(ASTROGATE, "Your Astrogate bonus, for plotting a jump", printed=("Astrogation",)),
    SheetField(
        FORCE_POINTS,
        "Your Force points as a fight begins",
        low=0,
        high=99,
        printed=("Force Points", "FP"),
    ),
    SheetField(
        FORCE_DICE, "The d6s that a Force point adds", low=1, high=12, printed=("Force Dice",)
    ),
    SheetField(
        "starfighter_feat",
        "You have the Starfighter Pilot feat",
        flag=True,
        printed=("Starfighter Pilot", "Starship Operation (starfighter)"),
    ),
    SheetField(
        "capital_feat",
        "You have the Capital Ship Pilot feat",
        flag=True,
        printed=("Capital Ship Pilot", "Starship Operation (capital ship)"),
    ),
    *(
        SheetField(key, f"Your {label} bonus", typed=False, imported=False)
        for key, label in _OTHER_SKILLS.items()
    ),
)

CHECK_SKILLS = {
    PILOT_SKILL: "Pilot",
    GUNNERY: "Gunnery",
    ENGINEERING: "Repair",
    COMPUTERS: "Computer Use",
    ASTROGATE: "Astrogate",
    **_OTHER_SKILLS,
}
"""Those that can be rolled against a DC, with their labels."""
