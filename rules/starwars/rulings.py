"""The rules that are not actions, and the finer points of those that are, with their labels."""

from rules.engine.actions.action import Provenance
from rules.engine.ruleset import Rule

SOURCE, READING, HOUSE = Provenance.SOURCE, Provenance.READING, Provenance.HOUSE

_BY_TOPIC = {
    "Position": (
        (
            SOURCE,
            "There is no map. Your ship is the centre of a template of five ranges (point "
            "blank, short, medium, long, sensor) and four arcs (front, right, rear, left).",
        ),
        (
            READING,
            "Any two ships share one range, and each sees the other in an arc of its own. "
            "What you do against one ship never moves a third.",
        ),
        (
            HOUSE,
            "Ships start at cruising speed if they can reach it. Enemies face each other at "
            "medium range, allies fly abreast at point blank, and latecomers appear at "
            "sensor range.",
        ),
    ),
    "Objects and neutrals": (
        (
            HOUSE,
            "An object has no crew and no turn, and resists nothing. Its Defense is 10 unless the "
            "GM gives one, it is reached at point blank, and with no hull left it is destroyed.",
        ),
        (
            HOUSE,
            "A neutral ship is nobody's enemy: on auto it resists no one, and no autopilot goes "
            "for it. A crew may still choose to fire on it.",
        ),
    ),
    "Speed and size": (
        (
            HOUSE,
            "From stopped through docking, cruising and attack to ramming, speed gives −4, −2, "
            "0, +2, +4 to Defense, the opposite to your attacks, and 0, 0, −1, −2, −4 to "
            "Pilot checks.",
        ),
        (
            HOUSE,
            "Size runs from +8 for Fine through +2 for Tiny to −8 for Colossal. Initiative is "
            "d20 + crew + size, and a Pilot check adds speed as well.",
        ),
        (
            HOUSE,
            "A character's own piloting, gunnery, initiative or engineering bonus stands in "
            "for the crew's. Printed Defense and attack totals are taken as they are.",
        ),
        (
            HOUSE,
            "While stopped, a ship can turn, but cannot close, open, resist either, start a "
            "pursuit or ram.",
        ),
    ),
    "A turn": (
        (
            SOURCE,
            "A lone pilot takes a maneuver and an attack, or two maneuvers. With someone "
            "else at the guns, the ship does all three.",
        ),
        (
            HOUSE,
            "A gunner has one shot a turn, and so has a weapon. Every weapon has an NPC gunner "
            "on a capital ship, and on any ship with a crew of two or more that the GM flies.",
        ),
        (
            HOUSE,
            "Each player at the guns has a gun of their own, turrets first, in the order in which "
            "they sat down. Until they have acted nobody else fires it, and the pilot and the "
            "NPCs leave them a weapon that bears.",
        ),
        (
            HOUSE,
            "A roll that equals its DC or Defense succeeds. A failed maneuver is used up; a "
            "refused one is not.",
        ),
        (
            HOUSE,
            "In an opposed check the actor rolls first, and resisting costs nothing. The "
            "larger modifier wins a tie, and equals roll again. After five such rolls the "
            "ship that resists wins.",
        ),
        (HOUSE, "Weapons, rams and pursuit are for ships of other sides only."),
    ),
    "Defending": (
        (
            SOURCE,
            "Fighting defensively trades −4 on attacks for +2 Defense. All-out defense trades "
            "every attack for +4. A pilot with 6 ranks and the right feat gets +3 and +6.",
        ),
        (
            READING,
            "Declare either before the ship fires; it holds until the ship's next turn "
            "begins. All-out defense takes a lone pilot's attack action, or else the gunners' "
            "shots.",
        ),
        (
            READING,
            "Starfighter Pilot is the feat for starfighters and space transports, and "
            "Capital Ship Pilot for capital ships.",
        ),
    ),
    "Turning": (
        (SOURCE, "Turning moves the ships on your own template and no other. Pursuers stay put."),
        (READING, "If you turn or reverse, you lose the ship that you were pursuing."),
        (
            HOUSE,
            "Turning is DC 10, and reversing DC 15. A speed change of one step needs no roll, "
            "two steps are DC 10 and three DC 15. No ship passes its maximum.",
        ),
    ),
    "Range": (
        (
            SOURCE,
            "Closing and opening succeed unless the other pilot resists. Then both roll, and "
            "the faster ship adds 5.",
        ),
        (
            SOURCE,
            "Closing from short range at ramming speed earns a free ram. Opening from sensor "
            "range is an escape.",
        ),
        (
            READING,
            "Arcs neither matter to a change of range nor change with it. You can open while "
            "pursued, and opening from your quarry ends your pursuit.",
        ),
        (
            READING,
            "An escape is from one enemy, and neither can engage the other again. A ship "
            "leaves the battle when no active enemy that it can see remains in contact.",
        ),
        (HOUSE, "The free ram is offered against enemy ships only, not objects or neutrals."),
        (HOUSE, "Opening from all is one roll, which each enemy resists for itself."),
        (
            HOUSE,
            "Standing orders settle who resists. On auto, a ship holds off an enemy that it "
            "last tried to get away from, sticks to other enemies, and lets allies come and go.",
        ),
        (READING, "Nobody resists a hidden ship's closing or opening, or breaks its pursuit."),
    ),
    "Pursuit": (
        (
            SOURCE,
            "To pursue, match the speed of a ship in your front arc at point blank (a capital "
            "ship may be at short) and win an opposed check. A target that is aware adds 5.",
        ),
        (SOURCE, "Against its pursuer, a ship's speed does nothing to its Defense."),
        (
            SOURCE,
            "Breaking pursuit is opposed. The pursuer adds 5, and the pursued adds 5 for "
            "every step between their speeds.",
        ),
        (
            READING,
            "A pursuer sits in its quarry's rear arc with the quarry ahead. Dodge still "
            "counts against it, and a change of speed or range does not shake it off.",
        ),
        (
            HOUSE,
            "A target is aware unless the pursuer is hidden or the GM has made it surprised, "
            "which lasts until its turn begins.",
        ),
        (
            HOUSE,
            "A ship has one quarry and any number of pursuers, and never pursues its own "
            "pursuer. One roll to break is compared with each pursuer's.",
        ),
    ),
    "Failed maneuvers": (
        (
            HOUSE,
            "Missing a maneuver's DC by 5 to 9 leaves you shaken: −2 on Pilot checks and "
            "attacks through your next turn. A lost contest or a missed ram does no harm.",
        ),
        (
            HOUSE,
            "Missing by 10 or more spins you 90° at random, out of control: −4 on both, no "
            "wing, no quarry, and no maneuver except the DC 15 check to regain control.",
        ),
        (SOURCE, "The penalty for being out of control counts on the check to regain it."),
        (
            READING,
            "A failure brings nothing further to a ship that is already out of control, or "
            "that is pulling against a tractor beam.",
        ),
    ),
    "Hazards and collisions": (
        (
            SOURCE,
            "Avoiding a hazard is DC 10 if it is within one size of your ship, and 5 more for "
            "each size beyond that. You may choose to hit it instead.",
        ),
        (
            HOUSE,
            "Any active ship may try, for free and out of turn; one that has not answered "
            "rolls when its turn ends. Failing means a collision.",
        ),
        (SOURCE, "A ram needs point blank range, and ignores the armor in the target's Defense."),
        (
            HOUSE,
            "A ram is a Pilot check, and a hit is a collision. Armor counts as +10 where the "
            "stat block does not say.",
        ),
        (
            HOUSE,
            "A collision deals both parties one roll of 4d10, times 1 to 4 as the faster is at "
            "docking to ramming speed. A ship two or more sizes smaller takes double.",
        ),
    ),
    "Wings": (
        (SOURCE, "To join a wing, be at point blank from it and at its speed."),
        (
            HOUSE,
            "Joining is DC 10. A wing is up to six starfighters with the leader's initiative, "
            "position, stance and maneuver rolls, and one attack at +1 for each wingman.",
        ),
        (
            HOUSE,
            "Ships in a wing are targeted one by one. Any may leave for free, and if the "
            "leader is lost a wingman takes over.",
        ),
        (
            READING,
            "An NPC wingman has no turn of its own, and joining ends the one that it is taking. "
            "A ship that is hidden, ionized or held cannot keep formation.",
        ),
        (
            HOUSE,
            "A wingman with a player aboard keeps a turn, to assist the leader, restore shields "
            "or cover a wingmate: +2 Defense until its next turn, with no roll. It may leave "
            "instead, and flies that turn alone unless the wing has already flown this round.",
        ),
        (
            READING,
            "A joiner takes the wing's ranges and arcs, and never moves the wing. It must first "
            "shake off any pursuer that it can see.",
        ),
        (
            READING,
            "A ship that fires and then joins adds nothing to the wing's attack in that round, "
            "and gains no stance from it.",
        ),
        (
            HOUSE,
            "Two fighters that fire apart do more harm than a wing of two. So the autopilot forms "
            "no wing. One that the GM forms with /gm set stays together.",
        ),
    ),
    "Tractor beams": (
        (
            SOURCE,
            "A held pilot rolls once: 10 keeps the range and 20 breaks free, with 4 added for "
            "each size that the captor is larger, or taken off for each that it is smaller.",
        ),
        (
            HOUSE,
            "A tractor beam attacks like a weapon, and a hit holds. The held ship can fire and "
            "make that roll once a turn, but has no other maneuver than regaining control.",
        ),
        (
            HOUSE,
            "A held ship that fails the roll, or ends its turn without it, is pulled one range "
            "nearer. From point blank it is captured.",
        ),
    ),
    "Attacks": (
        (
            SOURCE,
            "A weapon fires only into its own arcs, and at the ranges that its stat block "
            "gives a modifier for.",
        ),
        (
            HOUSE,
            "An attack is d20 + attack bonus + range + speed, against Defense + speed + dodge. "
            "A turret covers every arc. A launcher spends a shot whether or not it hits.",
        ),
        (
            HOUSE,
            "A 1 on the die always misses and a 20 always hits. After a 20, a second roll that "
            "hits doubles the damage.",
        ),
    ),
    "Damage": (
        (
            HOUSE,
            "DR comes off the multiplied roll, once. Shields soak up what they can of the "
            "rest, and the hull takes what remains.",
        ),
        (
            HOUSE,
            "With no hull left a ship is disabled, and drifts as a target. More hull damage "
            "destroys it, as does falling to minus half its hull. Either way all its links end.",
        ),
        (
            HOUSE,
            "Ion damage takes shields and never hull. Over 10 points beyond them ionize the "
            "ship: it halts and cannot fire. The repair is DC 10 up to 20 points, and 5 more for "
            "each further 20, to at most 30.",
        ),
    ),
    "Crew": (
        (
            HOUSE,
            "An attack action and a DC 15 crew check win back a tenth of the full shields, "
            "with one try a turn. "
            "Repairing an ion hit also takes an attack action.",
        ),
        (
            HOUSE,
            "Anyone but the pilot can assist at DC 10, for +2 on one roll by the end of the "
            "ship's next turn. One assist can wait at a time.",
        ),
        (
            HOUSE,
            "A ship seats as many players as its crew. One that is no starfighter has room for "
            "at least a pilot and a gunner for each weapon. Each passenger's berth seats one more, "
            "who may take any free station.",
        ),
    ),
    "Stations": (
        (
            HOUSE,
            "A ship has one copilot, shield operator, engineer and sensor operator. Each job "
            "takes that person's action and a DC 15 check.",
        ),
        (HOUSE, "The copilot rolls Pilot, for +2 on the ship's Pilot checks."),
        (
            HOUSE,
            "The shield operator rolls Repair to restore the shields, or while any are up to "
            "angle them: +2 Defense against ships in one arc.",
        ),
        (
            HOUSE,
            "The engineer rolls Repair for +5 damage on each hit, or to patch a twentieth of the "
            "full hull, with one try a turn.",
        ),
        (
            HOUSE,
            "The sensor operator rolls Computer Use, for +2 on attacks against one ship or to "
            "spot the nearest hidden ship of another side.",
        ),
        (
            HOUSE,
            "A station's bonus does not stack with itself, and lasts until the ship's next turn. "
            "If the flying or firing that it would help is over, it lasts a turn longer.",
        ),
        (
            HOUSE,
            "An astromech has one action a turn, at the crew's bonus and the pilot's word: "
            "targeting, patching the hull, clearing an ion hit or plotting a jump. It leaves a "
            "job to a player at that station who has yet to act.",
        ),
    ),
    "The Force": (
        (
            HOUSE,
            "Once in their ship's turn a character may spend a Force point, which takes no "
            "action. Their Force dice are added to each d20 that they roll from then until their "
            "next turn, resisting included.",
        ),
        (HOUSE, "A character has one point a battle, worth 1d6, unless they give other figures."),
    ),
    "Hyperspace": (
        (
            HOUSE,
            "A ship with a hyperdrive plots a jump in three legs. Each is anyone's attack action "
            "and a DC 15 Astrogate check, with one try a turn.",
        ),
        (
            HOUSE,
            "The jump is then a maneuver with no roll, which escapes from everyone. A held ship "
            "cannot make it, and a leader leaves its wingmen behind.",
        ),
    ),
    "Terrain": (
        (
            HOUSE,
            "As each round ends in asteroids, every moving ship rolls to avoid a hazard of its "
            "own size, at DC 10. A light field threatens only at attack speed or more, and a "
            "severe one is DC 15.",
        ),
        (
            HOUSE,
            "A nebula gives −2 on attacks beyond point blank, and opening from long range is an "
            "escape.",
        ),
        (
            HOUSE,
            "As each round ends in a storm, every ship makes a DC 15 Pilot check or takes 2d10 "
            "ion damage. Severity matters only to asteroids.",
        ),
    ),
}

RULINGS = tuple(
    Rule(topic, text, label) for topic, rules in _BY_TOPIC.items() for label, text in rules
)
