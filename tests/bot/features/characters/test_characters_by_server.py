async def test_a_character_made_on_one_server_leaves_the_other_servers_alone(table):
    elsewhere = table.env.create_guild()
    channel, ann_there = elsewhere.create_text_channel("far"), elsewhere.add_member(table.ann.user)
    await table.say(table.ann, "me crew", name="Kira", piloting=9)
    await ann_there.slash(channel, "me crew", name="Zed", piloting=2)

    assert (await table.say(table.ann, "me crew")).text.startswith("**Kira**")
    assert table.answer_to(await ann_there.slash(channel, "me crew")).text.startswith("**Zed**")
    await table.duel()
    assert "Kira" in await table.say(table.ann, "fly turn", direction="left")
