"""What triggers do to the battle. Each is given those of its ships that it can befall."""

from rules.engine.actions import hangars
from rules.engine.actions.payoffs import bestow, read_effect
from rules.engine.moves.blows import harm
from rules.engine.ruleset import RuledPlay
from rules.engine.state.battle import Battle
from rules.engine.state.events import GM_ONLY, Fact
from rules.engine.state.pieces import Cue, Objective, Piece, Special, Trigger
from rules.engine.state.ship import NEUTRAL, Ship, Status, Tactic
from rules.engine.state.sides import read_side
from rules.engine.state.terrain import Terrain
from rules.engine.state.verdict import heroes_side
from rules.engine.state.views import Viewer, view
from rules.engine.triggers.weather import read_terrain

_EFFECT_LABEL = "circumstance"


def whose_story(battle: Battle) -> str | None:
    """The side from which the channel is told what happens."""
    return heroes_side(view(battle, Viewer.public(battle)))


def arrive(play: RuledPlay, trigger: Trigger | None, ships: list[Ship]) -> None:
    if shown := _show(play, ships):
        side, heroes = shown[0].side, whose_story(play.battle)
        news = "Help arrives" if side == heroes else "More enemies arrive"
        _tell_arrival(play, shown, news if heroes and side != NEUTRAL else f"Arriving for {side}")


def reveal(play: RuledPlay, trigger: Trigger, ships: list[Ship]) -> None:
    if not ships:
        reveal_terrain(play)
    elif shown := _show(play, ships):
        _tell_arrival(play, shown, "Revealed")


def _show(play: RuledPlay, ships: list[Ship]) -> list[Ship]:
    """What is docked stays hidden for as long as its carrier does."""
    veiled = {key for key, s in play.battle.ships.items() if s.hidden} - {*map(str, ships)}
    unseen = (ship for ship in ships if ship.hidden and (ship.present or ship.active))
    return [play.change(s, hidden=False, reserve=False) for s in unseen if s.carrier not in veiled]


def _tell_arrival(play: RuledPlay, ships: list[Ship], news: str) -> None:
    with play.scene(kind=Fact.ARRIVAL, targets=ships):
        play.headline("{news}: {target}", news=news)


def launch(play: RuledPlay, trigger: Trigger, ships: list[Ship]) -> None:
    usual = len(ships) if trigger.times == 1 else 1
    for ship in ships[: int(trigger.what or usual)]:
        hangars.launch(play.rules, play, ship)


def flee(play: RuledPlay, trigger: Trigger, ships: list[Ship]) -> None:
    for ship in ships:
        with play.scene(play.change(ship, tactic=Tactic.FLEE)):
            play.headline("{ship} breaks off and runs")


def surrender(play: RuledPlay, trigger: Trigger | None, ships: list[Ship]) -> None:
    for ship in ships:
        with play.scene(play.change(ship, status=Status.CAPTURED), Fact.STATUS):
            play.headline("{ship} surrenders", says="status")


def change_sides(play: RuledPlay, trigger: Trigger, ships: list[Ship]) -> None:
    side = read_side(trigger.what)
    for ship in (ship for ship in ships if ship.side != side):
        with play.scene(play.change(ship, side=side), Fact.STATUS):
            play.headline("{ship} goes over to {side}", side=side)


def change_tactic(play: RuledPlay, trigger: Trigger, ships: list[Ship]) -> None:
    for ship in (ship for ship in ships if ship.tactic != trigger.what):
        with play.scene(play.change(ship, tactic=Tactic(trigger.what)), audience=GM_ONLY):
            play.headline("{ship}'s tactic is now {tactic}", tactic=trigger.what)


def damage(play: RuledPlay, trigger: Trigger, ships: list[Ship]) -> None:
    """Each has a roll of its own, so that a hidden ship's is secret."""
    for ship in ships:
        with play.scene(targets=[ship]), harm(play):
            amount = max(0, play.roll("Damage", trigger.what, damage=True).total)
            play.rules.damage(play, play.now(ship), amount, None, direct=False)
            play.headline("{target} is hit for {amount}", amount=amount)


def affect(play: RuledPlay, trigger: Trigger, ships: list[Ship]) -> None:
    payoff = read_effect(trigger.what)
    for ship in (ship for ship in ships if ship.active):
        with play.scene(targets=[ship]):
            bestow(play, ship, payoff, f"trigger:{trigger.what}", _EFFECT_LABEL)
            helped = payoff.repair or payoff.value > 0
            play.headline("{target} is helped" if helped else "{target} is hampered")


def change_terrain(play: RuledPlay, trigger: Trigger, ships: list[Ship]) -> None:
    if (terrain := read_terrain(trigger.what)) != play.battle.terrain:
        _move_into(play, terrain)


def reveal_terrain(play: RuledPlay) -> None:
    for piece in play.battle.hidden_terrain:
        play.update(hidden_terrain=())
        _move_into(play, piece.terrain)


def _move_into(play: RuledPlay, terrain: Terrain | None) -> None:
    play.update(terrain=terrain)
    where = f"new terrain: {terrain}" if terrain else "open space"
    with play.scene():
        play.headline("The battle moves into {where}", where=where)


def unlock(play: RuledPlay, trigger: Trigger, ships: list[Ship]) -> None:
    for piece in play.battle.called(trigger.what):
        if piece.hidden:
            play.battle = play.battle.with_piece(opened := piece.with_lock(locked=False))
            _announce(play, "New {noun} for {side}: {piece}", opened)


def to_lock(battle: Battle, trigger: Trigger) -> list[Objective | Special]:
    """An objective that counts an action stays in play without it, unless it is itself the cue."""
    named = battle.called(trigger.what)
    settled = trigger.cue in (Cue.MET, Cue.LOST) and battle.called(trigger.named) == named
    return named if settled else [piece for piece in named if isinstance(piece, Special)] or named


def lock(play: RuledPlay, trigger: Trigger, ships: list[Ship]) -> None:
    for piece in to_lock(play.battle, trigger):
        if not piece.hidden:
            _announce(play, "The {noun} is withdrawn from {side}: {title}", piece)
        play.battle = play.battle.with_piece(piece.with_lock(locked=True))


def _announce(play: RuledPlay, template: str, piece: Objective | Special) -> None:
    known: Piece | None = play.battle.in_public(piece)
    noun, told = "objective" if isinstance(piece, Objective) else "action", known or piece
    with play.scene(audience=None if known else GM_ONLY):
        play.headline(template, noun=noun, side=piece.side, piece=told, title=told.title)
