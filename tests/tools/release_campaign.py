"""A campaign for a release's database. Each rule set has:

- Kestrel, kept by Eve from her hangar's Heron with its art, with Fay at the guns. Fay has docked
  it, which Eve can take back. It is now in The relay, which Gus has boarded it for as a guest.
- The relay, a posted battle that is also saved: every kind of piece, half of the triggers, a
  carrier, a lurking Z1, a reserve W1, a whisper, Hal's planned turn and the GM's approved ones.
- Borrowed, kept by Hal from Fay's shared Wren, with her art.
- Nemesis, the GM's secret ship, from a battle that was held for a fight on foot and still is.
- Fay's fight against the bot.
"""

from operator import call

from bot.features.campaign.dock import dock_of
from bot.features.gm import approvals
from bot.features.hangar.art import Studio
from bot.features.play import fights
from bot.features.scenario import saved
from bot.features.turn import planning
from bot.jobs import uploads
from bot.referee import lifecycle, seating
from bot.referee.commit import commit
from bot.referee.hangar import Hangar
from bot.ui.context import Context
from rules.engine.scenario.arrivals import Arrival
from rules.engine.state.log import Cause
from rules.registry import RULE_SETS
from storage.records import Pace
from tests.support.club import DAN, GM, HERE
from tests.support.images import encoded

EVE, FAY, GUS, HAL = (DAN + 1111 * n for n in range(1, 5))
RELAY, ON_FOOT, AGAINST_THE_BOT = (
    {rules: HERE._replace(channel=first + n) for n, rules in enumerate(("starwars", "starfinder"))}
    for first in (5, 7, 9)
)
_CREWED = {"starwars": "freighter", "starfinder": "explorer"}
_NEAR = {"starwars": "short", "starfinder": "4"}
_TRIGGERS = {
    "starwars": (
        {"when": "round 2", "then": "arrive", "ship": "W1", "text": "A new contact."},
        {"when": "every 2 rounds", "then": "launch", "ship": "T1"},
        {"when": "T2 hull 50", "then": "flee"},
        {"when": "T1 out", "then": "surrender", "ship": "T2"},
        {"when": "T1 hit", "then": "tactic", "what": "ace", "times": 2},
        {"when": "T1 shields down", "then": "reveal", "ship": "Z1"},
        {"when": "Slice succeeds", "then": "unlock", "what": "Get clear"},
        {"when": "Deliver lost", "then": "lose"},
    ),
    "starfinder": (
        {"when": "round 2", "then": "arrive", "ship": "W1", "text": "A new contact."},
        {"when": "every 2 rounds", "then": "launch", "ship": "T1"},
        {"when": "T2 scanned", "then": "side", "what": "green"},
        {"when": "P1 within 1", "then": "damage", "ship": "red", "what": "1d4"},
        {"when": "T1 hit", "then": "effect", "what": "-2 attacks 2 rounds"},
        {"when": "round 4", "then": "terrain", "what": "nebula"},
        {"when": "round 5", "then": "lock", "what": "Slice"},
        {"when": "round 6", "then": "narrate", "text": "The relay hums."},
        {"when": "Deliver met", "then": "win"},
    ),
}


def play_campaigns(club):
    for user, name in ((EVE, "Eva"), (FAY, "Faye"), (HAL, "Halden")):
        club.command(user, "me crew", name=name, piloting=8, gunnery=7)
    club.command(HAL, "me skill", skill="medicine", bonus=6)
    club.command(
        HAL, "me action", name="Overheat", skill="computers", dc=15, effect="damage 3d6", times=2
    )
    club.command(HAL, "me settings", timezone="Asia/Tokyo", dm=True)
    for rules, club.place in RELAY.items():
        _maiden_flight(club, rules)
        _prepare_the_relay(club, rules)
        _begin_the_relay(club)
        club.place = ON_FOOT[rules]
        _hold_for_boarders(club, rules)
        club.place = AGAINST_THE_BOT[rules]
        ruleset = RULE_SETS[rules]
        fights.start(
            club.referee, club.caller(FAY), ruleset, fights.ladder(ruleset)[0], fights.Party()
        )
        club.deliver(club.game.id)
    club.command(GUS, "me away", until="3d", deputy=FAY)


def _painted_ship(club, user, rules, name, colour):
    hangar = Hangar(club.referee, club.caller(user))
    hangar.keep([RULE_SETS[rules].fleet()[_CREWED[rules]].but(name=name)])
    studio = Studio(Context(club.referee, club.caller(user)))
    studio.put(studio.find(name), uploads.token(encoded(colour)))


def _launch(club, user, name, callsign):
    ship = Hangar(club.referee, club.caller(user)).ready(name)
    club.do(user, seating.launch, ship, Arrival(side="blue", callsign=callsign))


def _maiden_flight(club, rules):
    _painted_ship(club, EVE, rules, f"Heron {rules}", "red")
    _painted_ship(club, FAY, rules, f"Wren {rules}", "green")
    club.start(rules, Pace.LIVE, name="Maiden flight")
    club.command(FAY, "ship share", ship=f"Wren {rules}")
    _launch(club, EVE, f"Heron {rules}", "K1")
    _launch(club, HAL, f"Wren {rules}", "C")
    club.command(FAY, "ship board", ship="K1", seat="gunner")
    club.add("T1", range=_NEAR[rules])
    club.begin("K1", "C", "T1")
    for callsign in ("K1", "C"):
        club.set(callsign, "hull", 30)
    club.do(GM, lifecycle.end)
    club.command(EVE, "ship keep", name=f"Kestrel {rules}")
    club.command(HAL, "ship keep", name=f"Borrowed {rules}")
    dock_of(Context(club.referee, club.caller(FAY)), f"Kestrel {rules}").restore()


def _prepare_the_relay(club, rules):
    club.start(rules, name="The relay")
    club.configure(reminder_hours=48, deadline_hours=72)
    _launch(club, EVE, f"Kestrel {rules}", "K1")
    _launch(club, HAL, f"Borrowed {rules}", "C")
    club.command(GUS, "ship board", ship="K1", seat="engineer")
    club.add("T1", design="cruiser", range="long" if rules == "starwars" else "30")
    for callsign, arrival in {"T2": {}, "D1": {}, "Z1": {"hidden": True}}.items():
        club.add(callsign, range=_NEAR[rules], **arrival)
    club.add("W1", reserve=True)
    for callsign, stat, value in (
        ("D1", "carrier", "T1"),
        ("D1", "automated", "yes"),
        ("T2", "pilot", "Major Kade"),
        ("T2", "tactic", "dogfighter"),
        ("T2", "morale", "flee 25"),
    ):
        club.set(callsign, stat, value)
    for command, options in (
        ("briefing", {"text": "Bring Kestrel to the relay."}),
        ("object", {"name": "Post", "callsign": "P1", "hull": 30}),
        ("terrain", {"kind": "asteroids", "dc": "blue 20, red 12", "hidden": True}),
        ("action", {"name": "Slice", "skill": "computers", "dc": 12, "times": 5}),
        ("objective", {"kind": "checks", "name": "Slice", "amount": 3}),
        ("objective", {"kind": "reach", "name": "Deliver", "ship": "P1", "who": "K1"}),
        ("edit", {"piece": "Deliver", "by_round": 8}),
        ("objective", {"kind": "escape", "name": "Get clear", "ship": "K1", "locked": True}),
        *(("trigger", trigger) for trigger in _TRIGGERS[rules]),
    ):
        club.command(GM, f"scenario {command}", **options)
    club.do(GM, saved.save_scenario, f"The {rules} relay", call, replace=False)
    club.command(GM, "scenario allow", name="Overheat")


def _begin_the_relay(club):
    club.begin("K1", "T2", "C", "T1", "Z1", "D1")
    club.command(GM, "gm effect", ship="T2", name="jammed", value=-2, rounds=3)
    club.command(GM, "gm whisper", player=EVE, text="The relay is a trap.")
    club.do(HAL, _plan_ahead)
    club.do(GM, _approve_the_plans_shown)


def _plan_ahead(viewpoint):
    seat = viewpoint.seat("")
    best, *_ = planning.plans(viewpoint, planning.ahead(viewpoint, seat))
    return planning.keep(viewpoint, seat, best.moves, best.intent)


def _approve_the_plans_shown(viewpoint):
    table = approvals.approving(viewpoint, approvals.approvable(viewpoint), viewpoint.battle)
    return commit(viewpoint, Cause.TABLE, table=table)


def _hold_for_boarders(club, rules):
    club.fight(rules, Pace.LIVE, A=EVE, T1=None)
    club.add("Z1", hidden=True)
    club.command(GM, "ship keep", ship="Z1", name=f"Nemesis {rules}")
    club.command(GM, "gm on-foot", ship="T1", boarders="A")
