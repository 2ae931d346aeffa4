"""What a Starfinder contact has besides its token: distance, facing, damage and missiles."""

from collections.abc import Iterable, Sequence
from functools import cache

from bot.render.canvas import Canvas
from bot.render.figures import arrowhead, disc, pill, warning
from bot.render.layout import scale
from bot.render.layout.geometry import QUARTER, Spot
from bot.render.lettering import spelled
from bot.render.palette import Ink
from bot.render.scene import Scene
from bot.render.shapes import DART, scaled
from bot.render.sprites import Sketch, Sprite
from bot.render.starfinder.footer import CONDITION_INKS
from rules.starfinder.battle import Missile, StarfinderBattle

_DISTANCE_TYPE, _GAP_TYPE = 30, 27
_TAG_DROP, _TAG_HEIGHT = scale.DIAMETER // 2 + 10, 32
_SHOULDER = 33, -33
_BOWS = ((0, -49), (47, 23), (0, 83), (-47, 23))
"""Where the mark for each heading has its tip: clear of the gauges, the callsign and the tag."""


def annotate(canvas: Canvas, battle: StarfinderBattle, scene: Scene, spot: Spot) -> None:
    nearest, furthest = (scene.around[spot.callsigns[end]].range for end in (0, -1))
    if len(spot.callsigns) > 1:
        _draw_tag(canvas, spot, _span(nearest, "–", furthest), Ink.WHITE)
        return
    contact = battle.ships[spot.callsigns[0]]
    coming = battle.coming_range(battle.ships[scene.viewer], contact)
    ink = Ink.WHITE if coming == nearest else Ink.CAUTION
    _draw_tag(canvas, spot, _span(nearest, "›", coming), ink)
    # Facing decides the fight, and a silhouette alone is too small to show it on a phone.
    quarters = scene.tokens[contact.callsign].heading
    canvas.stamp(arrowhead(15, QUARTER * quarters, Ink.WHITE), spot.at.moved(*_BOWS[quarters]))
    if damaged := contact.damaged:
        at = spot.at.moved(*_SHOULDER)
        canvas.stamp(disc(32, Ink.BACKING), at)
        canvas.stamp(warning(14, CONDITION_INKS[max(damaged.values())]), at)


def draw_missiles(
    canvas: Canvas, missiles: Iterable[Missile], scene: Scene, contacts: Sequence[Spot]
) -> None:
    """The viewer's own and those aimed at it, each with the hexes that it has yet to fly."""
    taken = [scale.box_of(spot) for spot in contacts]
    for missile in sorted(missiles, key=lambda m: (m.target != scene.viewer, m.gap)):
        inbound = missile.target == scene.viewer
        other = missile.firer if inbound else missile.target
        if scene.viewer not in (missile.firer, missile.target) or other not in scene.around:
            continue
        hexes, arc, _ = scene.around[other]
        distance = missile.gap if inbound else hexes - missile.gap
        if box := scale.place_missile(distance, arc, scene.spots[other], taken):
            taken.append(box)
            ink, quarters = scene.tokens[missile.firer].look.ink, (arc + 2 * inbound) % 4
            canvas.stamp(pill(box.width, box.height), box.middle)
            canvas.stamp(_dart(ink, quarters), box.middle.moved(-18, 0))
            canvas.write(spelled(str(missile.gap), _GAP_TYPE, ink, 32), box.middle.moved(14, 0))


def _span(first: int, joint: str, last: int) -> str:
    return str(first) if first == last else f"{first}{joint}{last}"


def _draw_tag(canvas: Canvas, spot: Spot, words: str, ink: Ink) -> None:
    at = spot.at.moved(0, _TAG_DROP)
    lettering = spelled(words, _DISTANCE_TYPE, ink, spot.diameter - 12)
    canvas.stamp(pill(min(spot.diameter, lettering.width + 28), _TAG_HEIGHT), at)
    canvas.write(lettering, at)


@cache
def _dart(ink: Ink, quarters: int) -> Sprite:
    return Sketch(16).polygon(scaled(DART, 16)).sprite(ink.ramp, quarters)
