"""The buttons of the GM's own panels that are not declared on their taps."""

from bot.ui.panels import Panel

Panel("On a call or a result", "players", {"Read": "Opens a whisper, if it is for you"})
Panel(
    "On a battle's first post",
    "players",
    {"GM screen": "Opens the panel from which the GM runs the battle"},
)
Panel(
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
        "Spring the ambush": "Has your hidden ships fly from their next turn",
        "Call off the ambush": "Has your hidden ships hold still again",
        "Reveal hidden ships": "Shows them, so that a fight that seemed won goes on",
        "Let it fall": "Lands the blow that takes a player's ship out",
        "Spare it": "Makes that blow harmless",
        "Say how it went": "Ends a fight on foot, and goes on with the battle",
    },
)
Panel(
    "In the channel, for the GM",
    "gm",
    {
        "End battle (GM)": "Ends a decided battle, and posts its victory card",
        "Take back (GM)": "Undoes the step that the post tells of",
        "Allow (GM)": "Lets a player use the spell or ability that they ask for",
    },
)
Panel("Under Prepare", "scenarios", {"Export": "Gives you the set-up as a file"})
