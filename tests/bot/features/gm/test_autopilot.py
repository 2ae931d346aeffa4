"""What the GM's ships do when the GM runs them, in both rule sets."""

import pytest

from rules.registry import RULE_SETS

CLOSE = {"starwars": "short", "starfinder": "4"}
FAR = {"starwars": "long", "starfinder": "14"}
SHIP = {"starwars": "x-wing", "starfinder": "raider"}

both = pytest.mark.parametrize("rules", RULE_SETS)


async def muster(table, rules, red=1, distance=CLOSE):
    """Ann's A and Ben's B, against T1 and so on."""
    await table.say(table.gm, "battle start", rules=rules)
    for player, callsign in ((table.ann, "A"), (table.ben, "B")):
        await table.say(player, "ship launch", ship=SHIP[rules], callsign=callsign)
    arrival = {"count": red, "callsign": "T1", "range": distance[rules]}
    await table.say(table.gm, "gm add", ship=SHIP[rules], **arrival)


async def run(table, *order):
    """The moves of the GM's ships, which go first: (ship, command, targets)."""
    await table.begin(*order, "A", "B")
    await table.say(table.gm, "gm run")
    store = table.env.bot.referee.store
    steps = store.history.steps(store.games.in_channel(table.channel.id))
    return [
        (event.actor.callsign, event.action, [target.callsign for target in event.targets])
        for step in steps
        for event in step.events
        if event.action
    ]


def battle_of(table):
    store = table.env.bot.referee.store
    return store.games.in_channel(table.channel.id).battle


def shot_at(moves):
    return [targets[0] for _, action, targets in moves if action == "fire"]


@both
async def test_fire_is_spread(table, rules):
    await muster(table, rules, red=2)
    assert set(shot_at(await run(table, "T1", "T2"))) == {"A", "B"}


@both
async def test_a_target_draws_all_of_it(table, rules):
    await muster(table, rules, red=2)
    await table.say(table.gm, "gm set", ship="B", stat="max-hull", value="900")
    await table.say(table.gm, "gm set", ship="B", stat="hull", value="900")
    await table.say(table.gm, "gm set", ship="red", stat="target", value="B")
    assert set(shot_at(await run(table, "T1", "T2"))) == {"B"}


@both
async def test_broken_morale_makes_it_run(table, rules):
    await muster(table, rules)
    await table.say(table.gm, "gm set", ship="T1", stat="morale", value="flee 50")
    await table.say(table.gm, "gm set", ship="T1", stat="hull", value="15")
    moves = await run(table, "T1")
    assert {"fly open", "helm flip-and-burn"} & {action for _, action, _ in moves}


@both
@pytest.mark.parametrize("wanted", [False, True])
async def test_an_object_is_shot_only_for_an_objective(table, rules, wanted):
    await muster(table, rules)
    await table.say(table.gm, "scenario object", name="Probe", callsign="P1", hull=1)
    await table.say(table.gm, "gm place", ship="T1", other="P1", range=CLOSE[rules])
    if wanted:
        await table.say(table.gm, "scenario objective", kind="destroy", ship="P1", side="red")
    assert ("P1" in shot_at(await run(table, "T1"))) == wanted


@both
async def test_a_neutral_is_left_alone(table, rules):
    await muster(table, rules, distance=FAR)
    neutral = {"callsign": "N1", "side": "neutral", "range": CLOSE[rules]}
    await table.say(table.gm, "gm add", ship=SHIP[rules], **neutral)
    moves = await run(table, "T1", "N1")
    assert "N1" not in shot_at(moves) and ("N1", "fire") not in [move[:2] for move in moves]


@both
async def test_it_makes_for_what_it_must_reach(table, rules):
    await muster(table, rules)
    await table.say(table.gm, "scenario object", name="Gate", callsign="G1", range=FAR[rules])
    await table.say(table.gm, "scenario objective", kind="reach", ship="G1", side="red")
    before = battle_of(table).positions.between("T1", "G1").range
    await run(table, "T1")
    assert battle_of(table).positions.between("T1", "G1").range < before


@both
async def test_it_takes_the_gms_own_action_for_an_objective(table, rules):
    await muster(table, rules)
    action = {"name": "Jam", "skill": "piloting", "dc": 10, "side": "red"}
    await table.say(table.gm, "scenario action", **action)
    await table.say(table.gm, "scenario objective", kind="checks", amount=9, side="red", name="Jam")
    assert ("T1", "crew special") in [move[:2] for move in await run(table, "T1")]


async def test_a_wing_that_the_gm_formed_stays_together(table):
    await muster(table, "starwars", red=2)
    await table.say(table.gm, "gm set", ship="T2", stat="wing", value="T1")
    assert "fly leave" not in [action for _, action, _ in await run(table, "T1")]


async def test_a_fallen_shield_is_turned_away_after_the_shot(table):
    await muster(table, "starfinder")
    await table.say(table.gm, "gm set", ship="T1", stat="forward-shield", value="0")
    actions = [action for _, action, _ in await run(table, "T1")]
    assert actions.index("fire") < actions.index("helm turn")


@both
@pytest.mark.parametrize(("spared", "shot"), [("A", {"B"}), ("A, B", set())])
async def test_it_spares_an_enemy_that_its_side_is_to_protect(table, rules, spared, shot):
    await muster(table, rules, red=2)
    await table.say(table.gm, "scenario objective", kind="protect", ship=spared, side="red")
    assert set(shot_at(await run(table, "T1", "T2"))) == shot
