"""A kept ship's spent shots outlast a refit through the commands."""

from tests.bot.features.campaign.test_three_battles import refit
from tests.support.campaign import launch, set_


async def test_a_renamed_launcher_comes_to_the_next_fight_as_empty_as_it_was(table):
    await table.duel()
    await set_(table, "R5", ammunition=4)
    await table.say(table.gm, "battle end")
    await table.say(table.ann, "ship keep")
    design = (await table.download(table.ann, "ship export", ship="Red Five")).decode()
    await refit(table, table.ann, design.replace("Proton", "Heavy"))
    await launch(table, table.ann, "Red Five")
    assert (await table.export())["ships"]["R5"]["ammunition"] == {"heavy": 4}
