"""The pages: a few guides, the glossary, and the rules as their declarations state them."""

from collections.abc import Mapping
from functools import cache

from bot.present.text import safe, small
from rules.registry import RULE_SETS, Rules

GLOSSARY = {
    "Callsign": "a ship's short label, such as R5. Type it wherever I ask for a ship.",
    "Side": "a team. The players are blue and the GM's ships red, unless the GM says.",
    "Range": "how far away a ship is. Star Wars has five steps, from point blank to sensor. "
    "Starfinder counts hexes, though there is no grid.",
    "Arc": "on which of your four sides it lies. Most weapons fire into one arc.",
    "Seat": "your job aboard, such as pilot or gunner.",
    "Cockpit": "the panel from which you play. Only you see it.",
    "Plan": "a whole turn with one aim. Chosen before you are due, it waits as your *orders*.",
    "Fallback": "what I do if your plan has become impossible by then.",
    "Autopilot": "me, choosing a ship's moves by its *tactic*.",
    "Deputy": "who plays your seats on a server while you are `/me away`.",
    "Host": "in a fight with no GM, the player who came first.",
    "Bundled ship": "one that comes with me, ready to fly.",
    "Hangar": "the ships that you have imported or made, which `/ship list` shows. In a battle, "
    "where a *carrier* holds its docked ships.",
    "Kept ship": "one that takes its crew and damage from battle to battle.",
    "Owner": "whose a kept ship is. Only they change its art, hand it over or retire it.",
    "Guest": "someone who boards a kept ship for one battle, and is not of its crew.",
    "Refit": "a change to a kept ship's figures. Its crew, art, log and damage stay.",
    "Trigger": "the GM's “when this happens, then do that”. Players never see it coming.",
    "Reserve": "a ship that stays out of the fight until a trigger brings it in.",
    "Whisper": "the GM's word to one player, which only they can open.",
    "Dice hash": "a fingerprint of the battle's dice, posted before the first roll. With the "
    "*seed*, posted at the end, anyone can check that no roll was changed.",
}

_GUIDES = {
    "start": (
        "Starship Referee",
        "I referee starship combat without a grid: ranges, arcs, rolls and whose turn it is.",
        "**To try it now:** type `/play`. You need no GM and no set-up.",
        "**To play:** tap **Take turn** when I ping you. I offer what is legal, with the odds.",
        "**To run a fight:** type `/battle start` and pick a `scenario`. Players tap **Join**, and "
        "you tap **Begin**.",
        "**To look anything up:** give `/help` a `topic`: a command, a button or a word.",
    ),
    "players": (
        "For players",
        "- **Take turn** opens your *cockpit*, a panel that only you see. So does `/turn`.",
        "- **Whole turn** plays the best plan in one tap. The menus hold every other move.",
        "- Not due yet? Choose all the same, and I play it when your place comes.",
        "- No ship yet? **Take turn** offers you a free seat, or a ship of your own. So do "
        "`/ship board` and `/ship launch`, and `/ship leave` gives a seat up.",
        "- Paste your character's skills into `/me import`. I then use their name and bonuses.",
        "- **Scope** shows where every ship lies from yours, and **Say** speaks as your character.",
        "- **Undo** takes back your last move, if it rolled no dice and revealed nothing.",
        "- Docked aboard a carrier, you are asked each round whether to **Launch**.",
        "- To type your moves: `/fly` or `/helm`, `/fire`, `/crew`, and then `/done`.",
        "- `/battle recap` tells what you have missed, and `/battle status` how things stand.",
    ),
    "gm": (
        "For game masters",
        "- `/battle start` makes you the GM of this channel. Then tap **GM screen**, which only "
        "you see. **Take turn** and `/gm screen` open it too.",
        "- **Prepare** sets the fight up, and **Begin** rolls initiative and starts round 1.",
        "- The screen proposes your ships' moves. **Run all** plays them.",
        "- Your word is final. The menu **Narrate, overrule, undo…** deals damage, moves ships, "
        "changes any number, takes back any step and holds the settings.",
        "- There too, **Whisper** tells one player a secret, and **Fight on foot** holds the "
        "battle while you play out a boarding.",
        "- Each of these is also a command under `/gm`, `/battle` or `/initiative`.",
    ),
    "scenarios": (
        "Preparing a fight",
        "- **Prepare**, on the GM screen, adds ships, objectives, terrain and your own actions.",
        "- A **Trigger** has something happen by itself: a second wave in round 3, or a surrender "
        "at half hull.",
        "- For an ambush, add a *hidden enemy*, and later tap **Spring the ambush**.",
        "- **Dock or launch** puts ships in a carrier's hangar, for you or a trigger to launch.",
        "- **Forecast** fights it many times, and tells you how hard it is.",
        "- `/gm save-scenario` keeps a set-up to start again, and `/scenario export` makes a file.",
        "- Each of these is also a command under `/scenario`, and `/gm add` adds ships.",
    ),
    "words": (
        "What my words mean",
        *(f"- **{word}:** {meaning}" for word, meaning in GLOSSARY.items()),
    ),
    "post": (
        "Playing by post",
        "- A battle can run over days: start it with `pace:by post`.",
        "- I call everyone as a round begins. Tap **Take turn** and choose, due or not: I play it "
        "when your place comes. `/orders` takes typed moves, and the GM taps **Run all**.",
        "- Once you are due, you have 24 hours, with a reminder after 12. After that a careful "
        "autopilot plays for you.",
        "- `/me settings` takes your time zone, so that your nights stay quiet. With `dm` I call "
        "you by direct message.",
        "- `/me away` lets a deputy or the autopilot play for you. `/me back` catches you up.",
    ),
    "campaign": (
        "One ship through a campaign",
        "- When a battle ends, tap **Keep this ship**. It keeps its crew, art and damage.",
        "- `/ship repair` mends it between fights, and **Refit** there changes its figures.",
        "- In the next battle, tap **Pick a seat** and bring it. Its whole crew is seated again.",
        "- It has one *owner*. Whoever else boards it is a *guest*, until `/ship crew` makes them "
        "crew.",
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
        "battles through my commands. I cannot read the channel's messages, and send you no "
        "direct message unless you ask.",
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
