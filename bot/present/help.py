"""The help: a few guides, and the rules as their declarations state them."""

from collections.abc import Mapping
from functools import cache

from bot.present.text import safe, small
from rules.registry import RULE_SETS, Rules

_GUIDES = {
    "start": (
        "Starship Referee",
        "I referee starship combat without a grid: ranges, arcs, rolls and whose turn it is.",
        "**To try it now:** type `/play`. You need no GM and no set-up.",
        "**To play:** tap **Take turn** when I ping you. I offer what is legal, with the odds.",
        "**To run a fight:** type `/battle start` and pick a `scenario`. Players tap **Join**, and "
        "you tap **Begin**.",
    ),
    "players": (
        "For players",
        "- **Take turn** opens your *cockpit*, a panel that only you see. So does `/turn`.",
        "- Its menus hold every move that you can make. **Suggested** makes a sensible one.",
        "- No ship yet? **Take turn** offers you a free seat, or a ship of your own.",
        "- Paste your character's skills into `/me import`. I then use their name and bonuses.",
        "- **Say** speaks as your character.",
        "- **Scope** shows where every ship lies from yours, as a picture and in words.",
        "- **Undo** takes back your last move, if it rolled no dice and revealed nothing.",
        "- To type your moves: `/fly` or `/helm`, `/fire`, `/crew`, and then `/done`.",
    ),
    "gm": (
        "For game masters",
        "- `/battle start` makes you the GM of this channel. Then tap **GM screen**, which only "
        "you see. **Take turn** and `/gm screen` open it too.",
        "- **Prepare** adds ships, objectives and surprises. **Forecast** tells how hard it is.",
        "- **Begin** rolls initiative and starts round 1.",
        "- On your turn the screen proposes your ships' moves. **Run all** plays them.",
        "- For an ambush, add a *hidden enemy* under Prepare, and later tap **Spring the ambush**.",
        "- Your word is final. The menu **Narrate, overrule, undo…** deals damage, moves ships, "
        "changes any number, takes back any step and holds the settings.",
        "- Each of these is also a command under `/gm`, `/scenario` or `/battle`.",
        "- `/gm save-scenario` keeps a set-up to start again, and `/scenario delete` deletes it.",
    ),
    "words": (
        "What my words mean",
        "- **Callsign:** a ship's short label, such as R5. Type it wherever I ask for a ship.",
        "- **Side:** a team. The players are blue and the GM's ships red, unless the GM says.",
        "- **Range:** how far away a ship is. Star Wars has five steps, from point blank to "
        "sensor. Starfinder counts hexes, though there is no grid.",
        "- **Arc:** on which of your four sides it lies. Most weapons fire into one arc.",
        "- **Seat:** your job aboard, such as pilot or gunner.",
        "- **Autopilot:** me, choosing a ship's moves.",
        "- **Bundled ship:** one that comes with me, ready to fly.",
        "- **Hangar:** the ships that you have imported or made.",
        "- **Kept ship:** one that takes its crew and damage from battle to battle.",
        "- **Dice hash:** a fingerprint of the battle's dice, posted before the first roll. With "
        "the *seed*, posted at the end, anyone can check that no roll was changed.",
    ),
    "post": (
        "Playing by post",
        "- A battle can run over days: start it with `pace:by post`. You have 24 hours for a "
        "turn, with a reminder after 12. After that a careful autopilot plays it for you.",
        "- Between your turns, tap **Queue orders**. I play them when your turn comes, and nobody "
        "has to wait for you.",
        "- The GM can do the same with **Approve next turn**.",
        "- Give your time zone with `/me settings`, and your nights stay quiet.",
        "- `/me away` lets a friend or the autopilot play for you. `/me back` catches you up.",
    ),
    "campaign": (
        "One ship through a campaign",
        "- When a battle ends, tap **Keep this ship**. It keeps its crew, art and damage.",
        "- `/ship repair` mends it between fights.",
        "- In the next battle, tap **Pick a seat** and bring it. Its whole crew is seated again.",
        "- `/ship art` puts your own image on it in the pictures, and `/ship log` tells its story.",
        "- `/battle history` lists this channel's battles. `/battle replay` plays one back.",
    ),
    "ships": (
        "Ships",
        "- `/ship list` shows the bundled ships, your own, and those shared with this server.",
        "- `/ship import` reads Star Wars d20 and Starfinder stat blocks, and Foundry VTT actors.",
        "- `/ship new` copies any ship, `/ship edit` changes yours, and `/ship export` saves it.",
        "- Your ships are private until you `/ship share` them.",
        "- Changing one leaves a running battle alone.",
    ),
    "privacy": (
        "Privacy",
        "I keep your Discord id, your ships, characters and settings, and what you do and say in "
        "battles through my commands. I cannot read the channel's messages.",
        "`/me forget` deletes your id, ships, characters and narration at once. A server's battles "
        "are deleted 30 days after I am removed from it. Whoever hosts me can read my database.",
    ),
}
_LABELS = small(
    "source: the rule text says so · core: the core book does · later: a later book does · "
    "reading: our reading of it · house: our own rule"
)


def _actions(rules: Rules) -> list[str]:
    return [
        f"### {rules.title}: actions",
        _LABELS,
        *(
            f"- `/{action.command}` {safe(action.summary)} *({action.provenance})*"
            for action in rules.actions.values()
        ),
    ]


def _rulings(rules: Rules) -> list[str]:
    return [
        f"### {rules.title}: rules",
        _LABELS,
        *(f"- **{safe(r.topic)}.** {safe(r.text)} *({r.provenance})*" for r in rules.rulings),
    ]


@cache
def topics() -> Mapping[str, tuple[str, list[str]]]:
    """Each topic's title and lines."""
    found = {key: (title, [f"### {title}", *lines]) for key, (title, *lines) in _GUIDES.items()}
    for rules in RULE_SETS.values():
        found[rules.key] = f"{rules.title}: actions", _actions(rules)
        found[f"{rules.key}-rules"] = f"{rules.title}: rules", _rulings(rules)
    return found
