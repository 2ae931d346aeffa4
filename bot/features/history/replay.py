"""A fight played back, as one person saw it."""

from functools import partial

from bot.features.history import past
from bot.features.history.past import BATTLE
from bot.jobs.replaying import Footage, play_back
from bot.present import cards
from bot.present.text import safe
from bot.referee.viewpoint import Viewpoint
from bot.render.picture import Scenery
from bot.render.replay import in_runs
from bot.ui.context import Context
from bot.ui.declare import Option, OptionType, slash
from bot.ui.pictures import poster_title
from bot.ui.reply import Job, Picture, Reply
from bot.ui.who import Who
from rules.engine.errors import Illegal
from rules.engine.words import counted


def replay(viewpoint: Viewpoint, *, public: bool) -> Reply:
    footage = footage_for(viewpoint)
    if not footage.runs:
        raise Illegal("This battle has nothing to replay: it has not reached round 1.")
    name = cards.battle_name(viewpoint.seen)
    length = counted(max(1, viewpoint.seen.rounds_fought), "round")
    art = viewpoint.store.art.images({ship.art for ship in viewpoint.battle.ships.values()})
    heading = poster_title(viewpoint.seen), f"Replay · {length}"
    work = partial(play_back, footage, heading, Scenery(viewpoint.game.id, art))
    alt = f"An animation of {name}, over {length}. /battle export tells it in words."

    def show(webp: bytes) -> Reply:
        if not webp:
            return Reply("This battle has nothing to replay: no ship was in sight.", public=public)
        picture = Picture(webp, alt, "replay.webp")
        return Reply(f"**{safe(name)}** · {length}", picture=picture, public=public)

    return Reply("Drawing the replay…", public=public, job=Job(work, show))


def footage_for(viewpoint: Viewpoint) -> Footage:
    """A step that the viewer knows nothing of takes no frame."""
    history, game, viewer = viewpoint.store.history, viewpoint.game, viewpoint.viewer
    seen = (step.seen_by(viewer) for step in history.played(game) if step.round)
    runs = in_runs([step for step in seen if step.events])
    scenes = [(run, history.battle_after(game, run[-1].revision)) for run in runs]
    return Footage(scenes, viewer, viewpoint.parts)


_SHARE = Option("share", "Post it for everyone, as the whole channel saw it", OptionType.FLAG)


@slash("battle replay", "Watch a battle again, as an animation", Who.ANYONE, BATTLE, _SHARE)
def watch(context: Context, battle: str = "", share: bool = False) -> Reply:
    viewpoint = past.load(context, battle)
    return replay(viewpoint.public if share else viewpoint, public=share)
