"""`/hanoi records` and `/hanoi forget`."""

from bot.commands import puzzles
from bot.commands.board import by_share, mention
from bot.commands.reply import Action, Button, Reply, Style, Tone
from bot.commands.request import Request
from bot.engine.game import Result
from bot.render.numbers import counted, stopwatch
from bot.store import games, records

# With these, the longest reply stays under Discord's limit.
_MEDALS = ("🥇", "🥈", "🥉", "`4`", "`5`")
_MOST_ROWS, _MOST_NAMES = 20, 3


async def show_records(request: Request, disks: int | None) -> Reply:
    _, scope = request.place()
    rankings = await request.database.run(records.rankings, scope, disks, len(_MEDALS))
    totals = await request.database.run(records.totals_of, scope, request.user)
    places = max(_MOST_ROWS // max(len(rankings), 1), 1)
    text = [f"### Records of this {'server' if request.guild else 'chat'}"]
    for ranking in rankings[-_MOST_ROWS:]:
        best = ranking[0]
        text.append(f"**{puzzles.describe(best.settings.disks, best.settings.rules)}** · fewest {best.fewest:,}")
        text += map(_row, _MEDALS, ranking[:places])
    if not rankings:
        which = f" of {counted(disks, 'disk')}" if disks else ""
        text.append(f"No unscrambled game{which} has been finished yet. Be first: `/hanoi start disks:{disks or 3}`")
    text.append(f"\nYou have finished **{counted(totals.games, 'game')}** here, with {counted(totals.moves, 'move')}.")
    if rankings:
        is_cut = len(rankings) > _MOST_ROWS or any(len(ranking) > places for ranking in rankings)
        text.append("-# Unassisted first, then fewest moves, then time." + " Add `disks` to see more." * is_cut)
    return Reply("\n".join(text))


def _row(medal: str, result: Result) -> str:
    players = by_share(result)
    names = " ".join(map(mention, players[:_MOST_NAMES]))
    more = f" +{len(players) - _MOST_NAMES}" if players[_MOST_NAMES:] else ""
    assisted = " · assisted" if result.assisted else ""
    return f"{medal} {counted(result.moves, 'move')} · {stopwatch(result.duration)} · {names}{more}{assisted}"


async def ask_to_forget() -> Reply:
    text = (
        "### Erase your id?\n"
        "This erases your id from every game and record that I store, in every server, and deletes your totals. "
        'Your moves will read "someone". It cannot be undone.'
    )
    confirm = Button("Confirm", Action.forget, style=Style.DANGER)
    return Reply(text, buttons=((confirm,),), tone=Tone.CAUTION, private=True)


async def forget(request: Request) -> Reply:
    await request.database.run(games.forget, request.user)
    await request.database.scrub()
    text = "### Forgotten\nYour id is erased from everything that I store. Messages already posted stay as they are."
    return Reply(text, tone=Tone.GOOD, in_place=True)
