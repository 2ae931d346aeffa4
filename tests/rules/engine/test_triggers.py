"""How triggers repeat and chain, and what is refused."""

from itertools import islice

import pytest

from rules.engine import autopilot
from rules.engine.errors import Refusal
from rules.engine.scenario import entries, writing
from rules.engine.scenario.describing import described
from rules.engine.state.crew import EVERY_PART
from rules.engine.state.pieces import Consequence, Cue, Trigger
from rules.engine.state.restoring import restored
from rules.engine.state.views import Viewer
from rules.engine.triggers.consequences import CONSEQUENCES
from rules.engine.triggers.cues import CUES
from rules.forecast.fights import fights
from rules.importing.scenario_file import set_up
from rules.registry import RULE_SETS
from tests.support.bench import Bench
from tests.support.kits import STAR_WARS, STARFINDER

WRITERS = {
    "trigger": (writing.add_trigger, entries.TriggerEntry),
    "objective": (writing.add_objective, entries.ObjectiveEntry),
    "action": (writing.add_action, entries.ActionEntry),
    "object": (writing.add_object, entries.ObjectEntry),
    "terrain": (writing.set_terrain, entries.TerrainEntry),
}


class Encounter(Bench):
    def __init__(self, kit):
        super().__init__(RULE_SETS[kit.rules])
        self.kit = kit
        self.add(kit.ours, "B1", "blue").add(kit.ours, "T1", "red", range=kit.far)

    def write(self, piece, **fields):
        add, entry = WRITERS[piece]
        return self.step(lambda play: add(play, entry(**fields)))

    def when(self, when, then="narrate", **more):
        return self.write("trigger", when=when, then=then, **{"text": "Now!", **more})

    def hit(self, callsign, amount=1):
        ship = self[callsign]
        return self.step(lambda play: self.rules.damage(play, ship, amount, None, direct=False))

    def until_round(self, number):
        while self.battle.round < number:
            self.done()
        return self

    @property
    def fired(self):
        return [trigger.fired for trigger in self.battle.triggers]


@pytest.fixture(params=[STAR_WARS, STARFINDER], ids=lambda kit: kit.rules)
def table(request):
    return Encounter(request.param)


def test_the_tables_have_a_row_for_every_word():
    assert (set(CUES), set(CONSEQUENCES)) == (set(Cue), set(Consequence))


def test_every_few_rounds_has_no_end_unless_it_is_given_one(table):
    table.when("every 2 rounds").when("every round", times=3).begin()
    assert table.fired == [0, 1]
    assert table.until_round(7).fired == [3, 3]


def test_a_range_counts_again_only_once_it_has_been_left(table):
    near, far = table.kit.near, table.kit.far
    table.when(f"T1 within {near}", times=9).begin()
    assert [table.place("B1", "T1", at).fired[0] for at in (near, near, far, near)] == [1, 1, 1, 2]


def test_the_autopilot_sets_off_a_trigger_in_the_middle_of_its_turn():
    table = Encounter(STAR_WARS).when("T1 within medium", "damage", ship="B1", what="999")
    table.set("T1", "orders", "keep").begin("B1")
    table.step(lambda play: autopilot.fly(play, table["B1"], EVERY_PART), [20, 1])
    assert table.fired == [1] and not table["B1"].active
    assert table.battle.range(table["B1"], table["T1"]) == table.rules.ranges.index("medium")


def test_an_export_that_loses_a_lock_does_not_lock_by_its_unlock(table):
    table.write("action", name="Jam", skill=table.kit.skill, dc=10)
    table.add(table.kit.ours, "Z1", "red").when("Z1 hit", "lock", what="Jam")
    table.when("round 3", "unlock", what="Jam")
    # A file cannot hold a trigger that watches for an action which has gone.
    lock = table.battle.triggers[0]
    battle = table.battle.with_piece(lock.but(cue=Cue.SUCCEEDS, watched="", named="Gone"))
    scenario, left_out = described(table.rules, battle)
    assert len(left_out) == 2 and not scenario.battle(table.rules).specials[0].hidden


def test_an_export_does_not_point_a_trigger_at_a_like_name(table):
    for name in ("Jam", "Jam again"):
        table.write("action", name=name, skill=table.kit.skill, dc=10)
    battle = table.when("round 2", "lock", what="Jam").battle
    scenario, left_out = described(table.rules, battle.without_piece(battle.specials[0]))
    assert len(left_out) == 1 and not scenario.trigger


def test_a_hidden_ship_sets_off_no_range(table):
    table.add(table.kit.ours, "Z1", "red", hidden=True).when(f"B1 within {table.kit.near}").begin()
    assert table.place("B1", "Z1", table.kit.near).fired == [0]


def test_triggers_that_set_each_other_off_fire_once_in_a_chain(table):
    table.when("T1 hit", "damage", ship="B1", what="1d2", times=99)
    table.when("B1 hit", "damage", ship="T1", what="1d2", times=99)
    assert table.hit("T1").begin().fired == [0, 0]
    assert table.hit("T1").fired == [1, 1]
    assert table.done().fired == [1, 1]


def test_damage_meets_the_shields_and_finds_a_ship_that_joined_the_side_later(table):
    table.when("T1 shields down", "damage", ship="blue", what="1d2+5")
    table.add(table.kit.ours, "B2", "blue").when("B2 hit").begin()
    assert table.fired == [0, 0]
    assert table.set("T1", "shields", 0).fired == [1, 1]
    assert table["B2"].hull == table["B2"].max_hull


def test_a_scan_is_a_cue(table):
    table.when("T1 scanned").place("B1", "T1", table.kit.near).begin()
    action = "station target" if table.kit is STAR_WARS else "crew scan"
    assert table.act("B1", action, mod=-99, target="T1", dice=[2]).fired == [0]
    assert table.until_round(2).act("B1", action, mod=99, target="T1", dice=[2]).fired == [1]


def test_an_effect_lasts_through_that_many_turns(table):
    table.when("round 2", "effect", ship="B1", what="-2 attacks 2 rounds").begin()
    assert [table.until_round(n)["B1"].shift("attacks") for n in (1, 2, 3, 4)] == [0, -2, -2, 0]


def test_what_befalls_a_hidden_ship_and_a_new_tactic_are_secret(table):
    table.add(table.kit.ours, "Z1", "red", hidden=True)
    for then, what in (("damage", "1d4"), ("effect", "+1 defense"), ("side", "+pirates")):
        table.when("B1 hull 50", then, ship="Z1", what=what, text="")
    before = table.when("B1 hull 50", "tactic", ship="T1", what="cautious", text="").begin().battle
    table.set("B1", "hull", 1)
    assert (table.fired, table["T1"].tactic) == ([1] * 4, "cautious")
    assert len(table.told(Viewer.public(table.battle)).splitlines()) == 1
    assert restored(before, table.battle, (), None).ships["T1"].tactic == "attack"


def test_each_side_rolls_against_its_own_dc(table):
    table.when("round 1", "terrain", what="severe storm dc blue 31, red 7").begin()
    faced = set()
    while table.battle.round < 4:
        checks = (e for e in table.done().events if e.roll and e.roll.target)
        faced |= {(event.actor.callsign, event.roll.target) for event in checks}
    assert faced == {("B1", 31), ("T1", 7)}


def test_a_locked_objective_is_not_judged_and_a_lost_one_can_be_withdrawn(table):
    table.write("object", name="Gate", range=table.kit.near)
    table.write("objective", kind="reach", ship="G1", name="Leave").when(
        "round 3", "unlock", what="Leave"
    )
    table.write("objective", kind="destroy", ship="T1", by_round=1, name="Bonus")
    table.when("Bonus lost", "lock", what="Bonus").begin()
    assert not table.until_round(2).battle.decided
    assert table.place("B1", "G1", table.kit.near).until_round(3).battle.winner == "blue"


def test_an_objective_that_was_met_in_time_outlasts_its_deadline(table):
    table.add(table.kit.theirs, "T2", "red").write("objective", kind="survive", amount=3)
    table.write("objective", kind="destroy", ship="T2", by_round=1).begin()
    assert table.set("T2", "status", "destroyed").until_round(4).battle.winner == "blue"


def test_checks_are_lost_once_too_few_uses_are_left(table):
    table.write("action", name="Slice", skill="computers", dc=99, times=2)
    table.write("objective", kind="checks", amount=2).begin()
    assert table.act("B1", "crew special", [2], name="Slice").battle.winner == "red"


def test_an_objective_stays_in_play_while_its_action_is_locked(table):
    table.write("action", name="Slice", skill="computers", dc=5)
    table.write("objective", kind="checks", amount=1)
    table.when("round 2", "lock", what="Slice").when("round 3", "unlock", what="Slice").begin()
    table.set("T1", "status", "destroyed")
    assert [table.until_round(n).battle.specials[0].hidden for n in (1, 2, 3)] == [
        False,
        True,
        False,
    ]
    assert not table.battle.decided


@pytest.mark.parametrize(("dice", "uses"), [("1d2", 0), ("1d2+60", 1)])
def test_the_autopilot_spends_a_limited_action_only_on_a_heavy_blow(table, dice, uses):
    table.write("action", name="Zap", skill="computers", dc=5, effect=f"damage {dice}", times=1)
    assert table.begin().autopilot().battle.specials[0].used == uses


def test_an_escort_is_lost_with_its_ward(table):
    table.add(table.kit.ours, "F1", "blue").write("object", name="Port", range=table.kit.far)
    table.write("objective", kind="reach", ship="P1", who="F1").begin()
    assert table.set("F1", "status", "disabled").battle.winner == "red"


def test_a_forecast_flies_an_escort_and_takes_an_action_that_a_trigger_waits_for(table):
    table.add(table.kit.ours, "F1", "blue").write("object", name="Port", range=table.kit.far)
    table.set("T1", "status", "destroyed")
    table.write("objective", kind="reach", ship="P1", who="F1", by_round=12)
    table.write("objective", kind="survive", amount=20)
    table.write("objective", kind="checks", amount=1, name="+Never")
    table.write("action", name="Signal", skill="computers", dc=5, times=9)
    table.when("Escort met", "unlock", what="Signal").when("Signal succeeds", "win")
    assert [fight.winner for fight in islice(fights(table.battle, "1"), 2)] == ["blue"] * 2


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('[[trigger]]\nwhen="T1 sneezes"\nthen="win"', "every 2 rounds"),
        ('[[trigger]]\nwhen="every 0 rounds"\nthen="win"', "from 1"),
        ('[[trigger]]\nwhen="T1 within 5"\nthen="win"', "range"),
        ('[[trigger]]\nwhen="Slice succeeds"\nthen="win"', "No action"),
        ('[[trigger]]\nwhen="T1 shields down"\nthen="win"', "no shields"),
        ('[[trigger]]\nwhen="round 2"\nthen="narrate"\ntext="x"\ntimes=2', "only once"),
        ('[[trigger]]\nwhen="T1 hit"\nthen="damage"', "4d6"),
        ('[[trigger]]\nwhen="T1 hit"\nthen="damage"\nwhat="lots"', "lots"),
        ('[[trigger]]\nwhen="T1 hit"\nthen="effect"\nwhat="sad"', "-2 attacks"),
        ('[[trigger]]\nwhen="T1 hit"\nthen="terrain"\nwhat="soup"', "nebula"),
        ('[[trigger]]\nwhen="T1 hit"\nthen="side"\nwhat="bleu"', "blue"),
        ('[[trigger]]\nwhen="T1 hit"\nthen="unlock"\nwhat="Door"', "Door"),
        ('[[trigger]]\nwhen="T1 hit"\nthen="flee"\nwhat="fast"', "takes no"),
        ('[[objective]]\nkind="destroy"\nship="T1"\nwho="B1"', "escort"),
        ('[[objective]]\nkind="reach"\nship="B1"\nwho="T1"', "not blue's"),
        ('[[objective]]\nkind="protect"\nship="B1"\nby_round=3', "deadline"),
        ('[terrain]\nkind="storm"\ndc="bleu 20"', "blue"),
        ('[terrain]\nkind="nebula"\ndc=20', "no DC"),
    ],
)
def test_a_bad_piece_is_refused_with_its_place_and_cause(entry, cause):
    ships = (
        '[[add]]\nship="x-wing"\nside="blue"\ncallsign="B1"\n[[add]]\nship="fighter"\ncallsign="T1"'
    )
    with pytest.raises(Refusal) as refused:
        set_up(f'rules="starwars"\nname="Bad"\n{ships}\n{entry}', {})
    assert entry.split("\n")[0] in str(refused.value) and cause in str(refused.value)


@pytest.mark.parametrize(("stored", "spent"), [(',"fired":true', True), ("", False)])
def test_a_trigger_of_format_2_fires_once(stored, spent):
    text = f'{{"id":1,"ships":["T1"],"cue":"round","amount":3,"then":"flee"{stored}}}'
    trigger = Trigger.model_validate_json(text)
    assert (trigger.spent, trigger.times, trigger.when) == (spent, 1, "round 3")
