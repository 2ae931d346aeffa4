from unittest.mock import Mock

import discord
import pytest

from bot.chat.access import PERMISSIONS, Access


@pytest.mark.parametrize(("kind", "missing"), [(discord.Thread, 1), (discord.TextChannel, 0)])
def test_only_a_thread_takes_the_permission_to_send_in_threads(kind, missing):
    granted = discord.Permissions(PERMISSIONS.value, send_messages_in_threads=False)
    interaction = Mock(channel=Mock(kind), app_permissions=granted)
    assert len(Access.of(interaction).missing) == missing
