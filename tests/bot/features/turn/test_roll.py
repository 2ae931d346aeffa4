import json

from rules.engine.dice.audit import verify
from tests.support.table import open_table


async def test_dropped_dice_are_struck_out_and_a_comment_is_the_reason(table):
    table.dice.faces = [4, 17]
    shown = await table.say(table.ann, "roll", dice="2d20kh1 + -2 # Spot the #2 droid")
    assert "2 droid: 2d20kh1-2 (~~4~~, 17) = **15**" in shown


async def test_a_comment_in_a_battle_joins_the_reason_as_plain_text(table):
    await table.duel()
    table.dice.faces = [3, 6, 3, 5]
    shown = await table.say(table.ann, "roll", dice="4d6dl1 #**Strength**", reason="Kit")
    assert "4d6dl1 (3, 6, ~~3~~, 5) = **14**" in shown
    assert r"Kit: \*\*Strength\*\*" in shown


async def test_verify_checks_which_dice_were_dropped(database_url):
    async with open_table(database_url) as table:
        await table.say(table.gm, "battle start", rules="starwars")
        await table.say(table.gm, "roll", dice="4d6dl1")
        await table.say(table.gm, "battle end")
        export = await table.export()
    assert verify(json.dumps(export))[::2] == (1, [])
    roll = next(e["roll"] for step in export["steps"] for e in step["events"] if e.get("roll"))
    assert roll["total"] == sum(roll["faces"]) - min(roll["faces"])
    roll["total"] = sum(roll["faces"])
    assert "adds up to" in verify(json.dumps(export)).faults[0]
