"""The GM screen's Settings: how the battle is run, and by whom."""

from bot.features.gm.overriding import Scope
from bot.ui.context import Context
from bot.ui.links import Link
from bot.ui.reply import FormField
from bot.ui.tasks import (
    Choice,
    Given,
    Pick,
    PickPerson,
    Steps,
    Task,
    among,
    offered_on,
    one_ship,
    option,
)
from rules.engine.words import spaced
from storage.records import Pace

_CHOICES = {
    "pace": "Live or by post",
    "order": "Who acts together",
    "numbers": "Whether players see the enemy's numbers",
    "gm_ships": "Who flies your ships",
    "last_blow": "Whether I ask before a player's ship goes down",
    "detail": "How much the posts tell",
    "timeout": "What happens when time runs out",
}


def _seats(context: Context, given: Given) -> Steps:
    viewpoint = context.viewpoint
    found = one_ship(context, "ship", "Aboard which ship?")
    flown = [ship for ship in viewpoint.battle.ships.values() if not ship.is_object]
    flown.sort(key=lambda ship: not (ship.people or ship.joinable))
    yield found._replace(choices={ship.callsign: found.choices[ship.callsign] for ship in flown})
    ship = viewpoint.battle.ships[given["ship"]]
    held = {member.seat: f"Now {member.name or 'a player'}" for member in ship.people}
    seats = (
        Choice(spaced(seat).capitalize(), {"seat": seat}, held.get(seat, ""))
        for seat in viewpoint.rules.seats
    )
    back = Choice("Take the ship back", {}, "Its players leave, and you fly it")
    yield among("Which seat?", *seats, *[back] * bool(ship.people))
    if "seat" in given:
        yield PickPerson("Who gets it?", "player")


def _cogms(context: Context, given: Given) -> Steps:
    yield among(
        "Change what?",
        Choice(
            "Add a co-GM", {"change": "add"}, "They see every secret, and can do all that you can"
        ),
        *[Choice("Remove a co-GM", {"change": "remove"})] * (len(context.viewpoint.table.gms) > 1),
        Choice("Hand the battle over", {"change": "hand-over"}, "You are then its GM no longer"),
    )
    yield PickPerson("Who?", "user")
    if given["change"] == "hand-over":
        yield among("Only they can make you a GM again.", Choice("Yes, hand it over", {}))


def _deadlines(context: Context, given: Given) -> Steps:
    table = context.viewpoint.table
    if table.pace is Pace.POST:
        reminder, deadline = f"{table.reminder_hours:g}", f"{table.deadline_hours:g}"
        yield FormField("reminder_hours", "Hours to the reminder, or 0 for none", reminder)
        yield FormField("deadline_hours", "Hours to the deadline", deadline)
    else:
        label = "Minutes to the reminder: 0 for none. Only a battle by post has deadlines"
        yield FormField("nudge_minutes", label, str(table.nudge_minutes))


def _house_rules(context: Context, given: Given) -> Steps:
    battle, house = context.viewpoint.battle, context.viewpoint.rules.house
    keys = sorted(house.numbers, key=lambda key: key not in battle.options.house)
    gives = {key: {"name": key, "scope": Scope.BATTLE} for key in keys}
    yield Pick(
        "Which number, for this battle only?",
        {k: Choice(f"{k} = {house(battle, k)}", gives[k], house.numbers[k].about) for k in keys},
    )
    number = house.numbers[given["name"]]
    bounds = f"{number.low} to {number.high}, or default for {number.value}"
    yield FormField("value", f"{given['name']}: {bounds}", str(house(battle, given["name"])))


_TABLE = offered_on(
    Link.SCREEN,
    {
        "seats": Task("Seats", "Give one to a player, or take a ship back", "gm assign", _seats),
        "cogms": Task("Co-GMs", "Add one, or hand the battle over", "gm cogm", _cogms),
        "deadlines": Task("Deadlines and reminders", "", "battle settings", _deadlines),
        "house": Task("House rules", "For this battle", "gm house-rule", _house_rules),
    },
)


def _settings(context: Context, given: Given) -> Steps:
    yield among(
        "Which setting?",
        *(Choice(task.label, {}, task.detail, key) for key, task in _TABLE.items()),
        *(Choice(text, {"about": key}) for key, text in _CHOICES.items()),
    )
    yield option(context, "battle settings", given["about"], f"{_CHOICES[given['about']]}?")


SETTINGS = Task("Settings", "Seats, co-GMs, deadlines, house rules", "battle settings", _settings)
