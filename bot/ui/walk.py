"""Going through a task's steps, and giving its command."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.present.text import fit, safe, small
from bot.ui import asking
from bot.ui.context import Context
from bot.ui.declare import COMMANDS, Option, OptionType, tap
from bot.ui.links import Link
from bot.ui.paging import is_more, menu_page
from bot.ui.reply import Button, FormField, Menu, MenuEntry, Reply
from bot.ui.tasks import HOMES, TASKS, Given, Pick, Task
from bot.ui.who import Who
from rules.engine.errors import Illegal, Malformed
from rules.engine.state.names import whole_number
from storage.records import Game

ROOM_FOR_NEWS = 400
"""What a task says, above the panel to which it returns."""


def menu(prompt: str, game: Game, number: int, tasks: Mapping[str, Task]) -> Menu:
    """`number` tells the menus of one message apart.

    The values name the revision, so that no client takes the last pick for one of the new menu's.
    """
    entries = [
        MenuEntry(f"{key} {game.revision}", task.label, task.detail) for key, task in tasks.items()
    ]
    return Menu(prompt, start_task.id(game.id, number), entries)


@tap("prepare_task", Who.GM)
def start_task(context: Context, _menu: int, task: str) -> Reply:
    return _go_on(context, task.partition(" ")[0], [])


@tap("prepare_pick", Who.GM)
def pick(context: Context, draft: int, value: str) -> Reply:
    task, picked = context.read_draft(draft)
    if is_more(value):
        return _go_on(context, task, picked, page=int(value))
    return _go_on(context, task, [*picked, value])


@tap("prepare_form", Who.GM)
def fill_in(context: Context, draft: int, *, answers: Mapping[str, str]) -> Reply:
    task, picked = context.read_draft(draft)
    return _go_on(context, task, picked, answers=answers)


def _go_on(
    context: Context,
    key: str,
    picked: Sequence[str],
    *,
    page: int = 0,
    answers: Mapping[str, str] | None = None,
) -> Reply:
    """Go through a task's steps with what has been picked, and ask for what comes next."""
    task, values = TASKS[key], iter(picked)
    given: dict[str, Any] = {}
    so_far, boxes = [f"**{task.label}**"], []
    for step in task.steps(context, given):
        if isinstance(step, FormField):
            boxes.append(step)
        elif (value := next(values, None)) is None:
            draft = context.keep_draft([key, picked])
            return _question(
                HOMES[key].id(context.game),
                " › ".join(so_far),
                step,
                pick.id(context.game, draft),
                page,
            )
        elif choice := step.choices.get(value):
            given.update(choice.gives)
            so_far.append(safe(choice.label))
        else:
            raise Illegal("The battle has changed since that menu was drawn. Tap Back.")
    if boxes and answers is None:
        submit = fill_in.id(context.game, context.keep_draft([key, picked]))
        form = asking.form(context, task.label, submit, boxes)
        back = [Button("Back", HOMES[key].id(context.game))]
        return replace(form, text=" › ".join(so_far), rows=[back], replace=True)
    return _carry_out(context, key, given, boxes, answers or {})


def _question(home: str, so_far: str, step: Pick, tap: str, page: int) -> Reply:
    back = [Button("Back", home)]
    if not step.choices:
        return Reply(f"{so_far}\nThere is nothing to pick from yet.", [back], replace=True)
    choices = list(step.choices.items())
    entries = menu_page(choices, lambda c: MenuEntry(c[0], c[1].label, c[1].detail), page)
    return Reply(f"{so_far}\n{step.prompt}", [Menu(step.prompt, tap, entries), back], replace=True)


def _carry_out(
    context: Context,
    key: str,
    given: Given,
    boxes: list[FormField],
    answers: Mapping[str, str],
) -> Reply:
    task = TASKS[key]
    command = COMMANDS[task.command]
    options = {option.name: option for option in command.options}
    typed = {
        box.key: _read(options.get(box.key), box, text)
        for box in boxes
        if (text := answers.get(box.key, "").strip()) or box.required
    }
    done = command.run(context, **_as_options({**given, **typed}, options))
    viewpoint = Who.READER.enter(context).viewpoint
    if viewpoint.table.ended:
        return done
    # Before round 1, the battle's first post shows what is prepared.
    posted = done.public and (HOMES[key] is Link.SCREEN or viewpoint.battle.round > 0)
    told = [] if done.public else done.text.split("\n")
    news = fit([small(f"✓ {task.label}: done."), *told], ROOM_FOR_NEWS, "…")
    home = HOMES[key].run(context, context.game)
    return replace(
        home,
        text=f"{news}\n{home.text}",
        postscripts=[replace(done, apart=False)] if posted else [],
        follow_up=done.follow_up,
    )


def _read(option: Option | None, box: FormField, text: str) -> str | int:
    """Discord holds a command's options to their bounds, but not a form's boxes."""
    what = box.label.partition(",")[0].partition(":")[0]
    if not text:
        raise Malformed(f"“{what}” cannot be empty.")
    if option and option.kind is OptionType.NUMBER:
        return whole_number(text, f"“{what}”", option.low, option.high)
    if option and len(text) > option.high:
        raise Malformed(f"“{what}” can be at most {option.high} characters long.")
    return text


def _as_options(given: Given, options: Mapping[str, Option]) -> dict[str, Any]:
    """A trigger's `when` is asked for in pieces, and some menus only choose the next menu."""
    when = " ".join(given[piece] for piece in ("watched", "cue", "at") if piece in given)
    return {name: value for name, value in {"when": when, **given}.items() if name in options}
