"""The rules of boarding, for the help and the rules page."""

from rules.engine.actions.action import Provenance
from rules.engine.ruleset import Rule

RULINGS = (
    Rule(
        "Boarding",
        "A party of up to a fifth of the complement, or 4, crosses after a ram that damages the"
        " hull, or when a gunner hits an anchored ship at 1 hex. A breaching pod carries up to 8.",
        Provenance.LATER,
    ),
    Rule(
        "The boarding attack",
        "It is d20 + tier + training (2, 4 or 6) + numbers (−8 below a tenth of the defenders, then"
        " −4, +0 from a fifth, +2 from half, +4 from four fifths, and +8 above them all). Boarding"
        " Resistance is tier + security + training. Success deals a critical, and by 5 also downs a"
        " tenth of the complement. Failure by 5 costs a third of the party, and by 10 all of it.",
        Provenance.LATER,
    ),
    Rule(
        "Boarders in play",
        "They attack as their own ship's turn begins, or as the round ends if it has none. Losses"
        " round up. One ship's parties join forces, and different ships' roll apart. A pilot and"
        " the players' characters stay behind. A ship is captured once all aboard are down, and an"
        " automated one at the first success by 5. No roll fells a player's character: the battle"
        " is held for the GM, and without one they hold out.",
        Provenance.HOUSE,
    ),
    Rule(
        "A boarding on foot",
        "The result counts as a boarding attack: sabotaged as a success, overrun as one by 5,"
        " repelled as a failure by 5, and routed as one by 10. Take the better for a win within 3"
        " rounds.",
        Provenance.LATER,
    ),
)
