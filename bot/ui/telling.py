"""What messages say of a table: its people, its story, its setting and the seal of its dice."""

from bot.present.naming import Namer, Names
from bot.present.narrator import Narrator
from bot.present.text import mention, moment, safe
from bot.referee.scheduling import delivery, waiting
from bot.referee.viewpoint import Viewpoint
from rules.engine.dice.audit import Seal
from rules.engine.dice.roller import fingerprint, public_seed
from rules.engine.state.battle import Battle
from rules.engine.state.crew import Character
from storage.records import Wait

UNSEEN = "Someone unseen"


def namer(viewpoint: Viewpoint) -> Namer:
    people = viewpoint.people
    return lambda person: mention(people[person].discord_id) if person in people else "someone"


def awaited(viewpoint: Viewpoint, wait: Wait) -> str:
    """Who is waited for, as far as this viewpoint may know."""
    return UNSEEN if delivery.is_unseen(viewpoint, wait) else namer(viewpoint)(wait.person)


def due(viewpoint: Viewpoint, wait: Wait) -> str:
    """Its deadline, if it has one, to go at the end of a line."""
    deadline = waiting.deadline(viewpoint, wait)
    return f" · due {moment(deadline)}" if deadline else ""


def narrator(viewpoint: Viewpoint) -> Narrator:
    """For Discord, where someone without a character is a mention. It notifies nobody."""
    table = viewpoint.table
    gone = [p for p, had in table.characters.items() if not (had.name or p in viewpoint.people)]
    people = {**viewpoint.people, **(viewpoint.store.people.by_ids(gone) if gone else {})}

    def mentioned(person: int) -> str:
        return mention(people[person].discord_id) if person in people else ""

    def character(person: int) -> str:
        return safe(table.characters.get(person, Character()).name) or mentioned(person)

    def player(person: int) -> str:
        return "the GM" if person in table.gms else mentioned(person) or "a deputy"

    return Narrator(viewpoint.seen, Names.among(viewpoint.seen, character, player))


def seals(viewpoint: Viewpoint) -> list[Seal]:
    """Each seed's hash, and the seed itself once no roll will come from it again."""
    table, found = viewpoint.table, []
    for seed in table.seeds:
        public = public_seed(seed.secret)
        spent = table.ended or seed is not table.seeds[-1]
        found.append(
            Seal(hash=fingerprint(public), first=seed.first, seed=public if spent else None)
        )
    return found


def setting(seen: Battle) -> list[str]:
    briefing = [safe(seen.briefing)] if seen.briefing else []
    return [*briefing, f"**Terrain** {seen.terrain}"] if seen.terrain else briefing
