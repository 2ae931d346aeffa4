"""The rules that are not actions, for the help and the rules page."""

from rules.engine.actions.action import Provenance
from rules.engine.ruleset import Rule
from rules.starfinder.weapons.properties import PROPERTIES

SOURCE, CORE, LATER, READING, HOUSE = Provenance

RULINGS = (
    Rule(
        "Distance and facing",
        "Two opponents are some number of hexes apart, never fewer than 1, and each shows the other"
        " one arc. That arc says which guns bear, which shield is hit and how it can maneuver.",
        SOURCE,
    ),
    Rule(
        "Contact",
        "An encounter opens where the defender's passive sensors pick up the threat: at double"
        " their range, so 10, 20 or 40 hexes.",
        SOURCE,
    ),
    Rule(
        "The defender",
        "The players' ship defends, or between other sides the one that was there first. Ships"
        " open bow on, at half speed. The GM's stat contact names another defender, or an"
        " atmosphere, where the distance is 1.",
        HOUSE,
    ),
    Rule(
        "Approach",
        "Before initiative each side closes, keeps its distance or moves away. Whole rounds pass"
        " in one step, each closing ship adding its speed, until someone is inside a weapon's"
        " first increment. If all move away they part. If only some do, the rest give chase."
        " Once one side has chosen the rest are asked, and close in if their time runs out.",
        READING,
    ),
    Rule(
        "Chase",
        "In a chase a pilot can only Turn, Close, Back Off, Hold and change speed. Either ship may"
        " end it. It also ends when the pursuer gets into weapon range or loses its quarry.",
        SOURCE,
    ),
    Rule(
        "The end of a chase",
        "Range is judged as each round ends: inside the first increment of a pursuer's weapon that"
        " bears is a fight, and past five times the range of every opponent's sensors is an escape."
        " A pursuer that comes within 1 hex ends it at once, and so does a shot at or from either"
        " ship. A quarry that is let go escapes, unless"
        " another ship is chasing it or has it in range. The GM is prompted when nothing changes"
        " for three rounds.",
        READING,
    ),
    Rule(
        "Initiative",
        "Each captain rolls once, and the highest goes first in every round. The whole crew acts"
        " in the ship's turn, in any order. Without a captain, the pilot rolls.",
        SOURCE,
    ),
    Rule(
        "Moving",
        "A turn takes effect at once, and a change of distance when the ship's turn ends, so guns"
        " fire from the old distance on the new facing. Flying nears what is forward, leaves what"
        " is aft and passes what is abeam. A pilot who does nothing holds.",
        READING,
    ),
    Rule(
        "Slow and fast",
        "A ship that starts its turn above half its maximum speed is fast, and has the harder DCs"
        " however it brakes. Turn and Flip and Burn leave it at half speed or less. After Full"
        " Power it is fast through its next turn, and Piloting DCs rise by 1.5 × its tier.",
        READING,
    ),
    Rule(
        "How long things last",
        "What lasts a round ends as the ship's next turn starts. What an opponent inflicts is"
        " counted in the victim's own turns. The phases are groups of seats: engineering, helm"
        " (pilot and science officer) and gunnery.",
        READING,
    ),
    Rule(
        "More than two ships",
        "A maneuver names one opponent, and the distances to the rest change as if the ship had"
        " flown as far. Turning changes the arc that it shows to all. Allies have no distance.",
        HOUSE,
    ),
    Rule(
        "Crew",
        "Everyone has one action a round. There is one captain and one pilot. A player replaces"
        " the NPCs of their seat, and uses the listed crew's figures for any that they have not"
        " given. A player at the helm puts their own Piloting ranks into AC and TL.",
        CORE,
    ),
    Rule(
        "Missing crew",
        "Every ship has a pilot, and one that lists no crew has a gunner too. The GM's stat crew"
        " fills or empties other seats. A skill that nobody lists is the crew's ranks + 3, with"
        " the ship's handling or sensors added.",
        HOUSE,
    ),
    Rule(
        "Minor actions",
        "Anyone may add one minor action, in a role in which nobody acts that turn. It waits until"
        " whoever plays that seat is done. Aboard a ship with no gunner, /fire is a Snap Shot.",
        READING,
    ),
    Rule(
        "Help",
        "Help that lasts a round is refused once nobody is left to use it. Until every player at"
        " the guns has acted, none may fire so many weapons that another is left without one.",
        HOUSE,
    ),
    Rule(
        "Resolve Points",
        "NPCs share 3 points, and 1 more for every 5 tiers. A character has their own, with 1 more"
        " for the fight from level 8 and another from level 16.",
        CORE,
    ),
    Rule(
        "Computer",
        "Each node adds the computer's bonus to one check a round. Pilots and gunners take a free"
        " node unless they say computer:no, and other seats when they say computer:yes.",
        HOUSE,
    ),
    Rule(
        "Sensors",
        "Active sensors reach five increments, at −2 for each after the first. A Scan shows one"
        " item, and one more per 5 over the DC: class, defenses, each weapon, load, the rest."
        " A ship's size, present speed and damaged systems are plain to see.",
        CORE,
    ),
    Rule(
        "Gunnery",
        "Direct fire is against AC and tracking fire against TL, at −2 for each range increment"
        " after the first, out to ten. A weapon fires once a round into its own arc, and a turret"
        " into any. Linked weapons fire as one. Capital weapons cannot aim at Tiny or Small ships.",
        CORE,
    ),
    Rule(
        "Natural rolls",
        "A 20 is no sure hit and a 1 no sure miss. A 20 that damages the hull is a critical.",
        READING,
    ),
    Rule(
        "Missiles",
        "A missile's gap starts at the distance and follows the target's own moves, down to 1."
        " Each check that it passes, at launch and then as its firer's turns start, takes off its"
        " speed; at 0 it strikes the arc shown to the firer. It is lost on a failure, or when its"
        " firer is out of the fight. Its odds assume that the target neither moves nor shoots it.",
        HOUSE,
    ),
    Rule(
        "Damage",
        "The facing shield absorbs what it can. What is left counts in full if it is over the"
        " Damage Threshold, and otherwise not at all. At 0 Hull Points a ship is disabled and"
        " drifts at half speed; once it has lost more than double its total it is destroyed.",
        CORE,
    ),
    Rule(
        "Criticals",
        "Every multiple of the Critical Threshold that hull damage exceeds worsens a system by one"
        " step. On d100: life support to 10, sensors to 30, one arc's weapons to 60, engines to 80,"
        " then the power core. A wrecked system passes it down the list, and the core to the crew.",
        CORE,
    ),
    Rule(
        "Damaged systems",
        "Glitching is −2 to the actions that use a system. Malfunctioning is −4 and bars push"
        " actions. Wrecked bars all but repairs and minor actions. A malfunctioning core is −2 to"
        " everyone else, and a wrecked one −4. A turret suffers with the worst arc.",
        CORE,
    ),
    Rule(
        "Deflector shields",
        "A quadrant ignores its defense value of each hit, doubled against melee, ramming and"
        " ripper weapons. It loses 1 when the hull is damaged, 2 to an array, line or buster, and 1"
        " more to a natural 20. At 0 its bonus to AC and TL is gone. Divert restores 2 to one or 1"
        " to each, and 1 more for every 150 PCU. Balance leaves each at least 1.",
        LATER,
    ),
    Rule(
        "Armor and bulkheads",
        "Ablative armor is lost before Hull Points, and counts as hull for all but the Critical"
        " Threshold. A fortified hull raises that threshold. Reinforced bulkheads have their"
        " percent chance to negate each critical.",
        LATER,
    ),
    Rule(
        "Unscanned ships",
        "Until its defenses are scanned, a ship's checks show their dice and result, but no bonus"
        " or DC. Its lightning damage and its bulkheads are rolled in secret. A weapon that it"
        " fires shows its name and damage dice.",
        HOUSE,
    ),
    Rule(
        "Damage dealt",
        "A hit is told and credited as the points that the target lost. While its defenses are"
        " unscanned that would give them away, so a hit that does anything counts as rolled.",
        HOUSE,
    ),
    Rule(
        "Chief mate and magic officer",
        "A chief mate rolls the better of Acrobatics and Athletics, and a failure by 10 hinders"
        " whoever it was to help. A magic officer rolls Mysticism, at +2 with an arcane laboratory."
        " Each of their actions is taken once a round, and Targeting Aid once for each gunner.",
        LATER,
    ),
    Rule(
        "Open actions",
        "Anyone can take one as their action, and each is taken once a round. An enemy that Feign"
        " Disaster fools stays wary for the rest of the fight. Prioritize Calculation sets a"
        " computer node aside, which nobody else can use.",
        READING,
    ),
    Rule(
        "Flyby",
        "Off unless the house number flyby is 1. Against a ship forward and within your speed, at"
        " DC 15 + 1.5 × its tier, one arc's guns fire this turn as from 1 hex at any quadrant."
        " A failure gives it a free shot at your stern, once a round. Either way you end showing"
        " it aft, at your speed less the distance.",
        HOUSE,
    ),
    Rule(
        "Asteroids",
        "A ship that moved makes Piloting DC 10 + 1.5 × its tier as its turn ends: in a light field"
        " only if it is fast, and in a severe one at 5 more. A failure is 4d6 to a random quadrant"
        " and a quarter turn either way. Direct fire beyond the first increment is at −2.",
        HOUSE,
    ),
    Rule(
        "Nebula",
        "Gunnery, Piloting and the sensors are at −1, −2 or −4, and sensor range is halved.",
        HOUSE,
    ),
    Rule(
        "Storm",
        "As a ship's turn ends, lightning has a 25%, 50% or 75% chance to strike. Unless the pilot"
        " makes DC 18, 23 or 28, a random quadrant takes 1d6 × the ship's tier.",
        LATER,
    ),
    Rule(
        "Objects and neutrals",
        "An object is Large, has AC and TL 5 unless others are given, takes no criticals and is"
        " destroyed at 0. It is within reach at 1 hex. Neither it nor a neutral ship has a say in"
        " an approach, or keeps a ship from escaping.",
        HOUSE,
    ),
    Rule(
        "The largest battles",
        "A Broadside stops before the weapon that would take it past 60 checks, one blow causes at"
        " most 12 criticals, and nothing is launched while 120 missiles are in flight.",
        HOUSE,
    ),
    Rule(
        "Weapon properties",
        "Those that follow are played for you. Any other, or one printed without its value, is"
        " named for the GM when the weapon hits.",
        HOUSE,
    ),
    *(Rule(e.name[0].upper() + e.name[1:], e.rule, e.provenance) for e in PROPERTIES),
)
