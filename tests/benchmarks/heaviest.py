"""The costliest input of each kind that the bot accepts."""

import random
from io import BytesIO

from PIL import Image

from bot.jobs import uploads
from rules.importing import ship_file
from rules.importing.scenario_file import written
from rules.registry import RULE_SETS
from tests.rules.importing.test_scenario_round_trip import at_every_limit
from tests.support.images import with_scans
from tests.support.stat_blocks import PETREL

_FORM_LENGTH = 4000


def jpeg():
    """As many pixels, scans and bytes as there can be."""
    return with_scans(uploads.MAX_SCANS, (8192, 6400)).ljust(uploads.MAX_BYTES, b"\0")


def webp():
    """Noise with transparency, which stays large when it is made small."""
    noise = Image.frombytes("RGBA", (1024, 1024), random.Random(1).randbytes(4 * 1024**2))
    image = noise.resize((4096, 4096), Image.Resampling.NEAREST)
    image.save(content := BytesIO(), "WEBP", quality=30, method=0)
    return content.getvalue()


def ships():
    blocks = (PETREL.replace("Petrel", f"Petrel {n}x") for n in range(ship_file.MAX_SHIPS))
    return "\n".join(blocks).ljust(ship_file.MAX_TEXT, "\n").encode()


def scenario():
    return written(at_every_limit(RULE_SETS["starwars"]), False).text.encode()


def character():
    return ("Kira\nSkills " + "Pilot +9, Computer Use +4, " * 200)[:_FORM_LENGTH]
