"""What each button and menu does, by where it is found. A test keeps this list complete."""

from collections.abc import Mapping
from typing import NamedTuple


class ButtonGroup(NamedTuple):
    where: str
    page: str
    buttons: Mapping[str, str]
    """What each does, by its label."""


PANELS = (
    ButtonGroup(
        "On a call or a result",
        "players",
        {
            "Take turn": "Opens your cockpit, or the GM screen",
            "Scope": "Shows where every ship lies from yours",
            "Recap": "Tells what has happened since you last acted",
            "Rolls": "Shows every die and modifier",
            "Status": "Lists every ship, the order of play, and who is waited for",
            "Read": "Opens a whisper, if it is for you",
            "Plan ahead": "Opens your cockpit, to choose your next turn now",
        },
    ),
    ButtonGroup(
        "In your cockpit",
        "players",
        {
            "Whole turn": "Plays the best plan, which is shown above it",
            "Suggested": "Makes only the next move of the best plan",
            "Maneuver…": "Lists the ways in which you can fly now, with their odds",
            "Fire…": "Lists your shots, with their odds",
            "Crew action…": "Lists what your seat can do",
            "At once…": "Lists what you can do without waiting for your turn",
            "Defend": "Offers the defensive stances",
            "Done": "Ends your part of the turn",
            "Why not?": "Says what is in the way of each move that you cannot make",
            "Say": "Speaks as your character",
            "Undo": "Takes back your last move, if it rolled no dice and revealed nothing",
            "Clear": "Drops what you have planned",
            "Play it now": "Plays your plan without waiting for your crewmates",
            "Call me instead": "Has me ping you if your plan has become impossible",
            "Fly the nearest": "Has me fly the nearest thing to a plan that has become impossible",
            "Roll initiative": "Rolls for your ship's place in the order",
        },
    ),
    ButtonGroup(
        "On a battle's first post",
        "players",
        {
            "Join": "Gives you the next free place",
            "Pick a seat": "Lets you choose a seat, or bring a ship",
            "My character": "Under Pick a seat, reads your skills from a pasted sheet",
            "Roll": "Rolls your initiative",
            "Close": "GM: rolls for whoever has not, and starts round 1",
            "Begin": "GM: rolls initiative and starts round 1",
            "GM screen": "Opens the panel from which the GM runs the battle",
        },
    ),
    ButtonGroup(
        "In /me crew",
        "players",
        {
            "Paste a sheet": "Reads your character's skills from a sheet or a stat block",
            "Set a skill": "Sets your character's bonus in any skill",
            "Add an action": "Keeps a spell or an ability on your character, for a GM to allow",
        },
    ),
    ButtonGroup(
        "In a fight with no GM",
        "players",
        {
            "Skip (host)": "Has the autopilot play for whoever keeps the others waiting",
            "Unseat (host)": "Takes a player out for the rest of the fight",
            "Play it out": "Leaves a fight that nobody flies to the autopilot",
            "Rematch": "Starts the same fight again",
            "Next": "Starts another fight",
        },
    ),
    ButtonGroup(
        "On the GM screen",
        "gm",
        {
            "Run all": "Plays your ships' proposed turns, or approves them before they are due",
            "Step": "Plays one ship's proposed turn",
            "Change a ship's turn…": "Opens that ship's cockpit, for you to choose",
            "Narrate, overrule, undo…": "Lists all that you can change in a running battle",
            "Approve next turn": "Lets the autopilot take your ships' next turn unasked",
            "Withdraw approval": "Has me ask you again before your ships' next turn",
            "Prepare": "Adds ships, objectives, triggers and the rest of a scenario",
            "Let players roll": "Asks everyone for their own initiative roll",
            "Spring the ambush": "Has your hidden ships fly from their next turn",
            "Call off the ambush": "Has your hidden ships hold still again",
            "Autopilot": "In a hidden ship's cockpit, has it fly by its tactic until it is seen",
            "Reveal hidden ships": "Shows them, so that a fight that seemed won goes on",
            "Let it fall": "Lands the blow that takes a player's ship out",
            "Spare it": "Makes that blow harmless",
            "Say how it went": "Ends a fight on foot, and goes on with the battle",
            "End battle": "Ends a decided battle, and posts its victory card",
        },
    ),
    ButtonGroup(
        "In the channel, for the GM",
        "gm",
        {
            "End battle (GM)": "Ends a decided battle, and posts its victory card",
            "Take back (GM)": "Undoes the step that the post tells of",
            "Allow (GM)": "Lets a player use the spell or ability that they ask for",
        },
    ),
    ButtonGroup(
        "Under Prepare",
        "scenarios",
        {
            "Forecast": "Fights the battle many times, and tells how hard it is",
            "Export": "Gives you the set-up as a file",
        },
    ),
    ButtonGroup(
        "On a victory card",
        "campaign",
        {
            "Replay": "Shows the battle again, as an animation",
            "Keep this ship": "Keeps it, with its crew and damage, for the battles to come",
        },
    ),
    ButtonGroup(
        "For a kept ship",
        "campaign",
        {
            "Dock: restore everything": "In /ship repair, mends it all without a roll",
            "Refit": "In /ship repair, changes its figures, weapons or crew",
            "Crew": "Shows its owner, crew and guests",
            "Make crew": "Gives a guest a lasting place aboard",
            "Hand it over": "Makes someone else its owner",
            "Retire it": "Deletes it, and gives you a file that restores it",
        },
    ),
    ButtonGroup(
        "As you import, edit or delete",
        "ships",
        {
            "Correct": "Opens the figures that I have read, for you to change",
            "Keep as shown": "Saves the ship as I have read it",
            "Replace": "Puts the new one in the place of its namesake",
            "Keep both": "Saves the new one beside its namesake",
            "Remove": "Takes that weapon or crew member off the ship",
            "Put it back": "Restores what you have just removed",
            "Back to the ship": "Returns to the ship's figures",
            "Take it off": "Removes a ship's art, and gives it back as a file",
            "Delete it": "Deletes it, and gives you a file that restores it",
        },
    ),
    ButtonGroup(
        "In /me forget", "privacy", {"Forget me": "Deletes all that I know of you, for good"}
    ),
    ButtonGroup(
        "On several panels",
        "start",
        {
            "Cockpit": "Opens that ship's cockpit",
            "Refresh": "Draws the panel again, as things stand now",
            "Fill in": "Opens a form for what must be typed",
            "Try again": "Opens the form again, with what you typed",
            "Confirm": "Goes ahead with what I have warned of",
            "Cancel": "Goes back, and does nothing",
            "Back": "Returns to the panel or page before",
            "Newer": "Turns to later battles",
            "Older": "Turns to earlier battles",
        },
    ),
)
