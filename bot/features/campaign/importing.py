"""A file that refits a kept ship, or brings a retired one back."""

from dataclasses import replace

from bot.features.campaign import refits, repairs, retiring
from bot.features.campaign.dock import Dock
from bot.referee.hangar import Clash
from bot.ui import hooks
from bot.ui.context import Context
from bot.ui.hooks import Arrived
from bot.ui.reply import Reply
from bot.ui.ship_files import Annex, document


@hooks.SHIP_IMPORT.add
def take_in(context: Context, arrived: Arrived) -> list[Reply]:
    referee, caller, design = context.referee, context.caller, arrived.reading.design
    dock = Dock.mine_called(referee, caller, design.name)
    if dock and arrived.clash is Clash.REPLACE:
        was = document(dock.kept.ship.design, Annex())
        return [replace(refits.refit(context, dock, design), document=was)]
    if dock and arrived.clash is not Clash.KEEP_BOTH:
        return [arrived.ask(refits.offer(dock, arrived.reading))]
    if (record := arrived.annex.record) and not dock:
        dock = retiring.restore(referee, caller, design, record, arrived.annex.art)
        return [repairs.panel(dock, "**Back from retirement,** with its log.")]
    return []
