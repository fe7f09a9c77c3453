"""The one place where anything is sent to Discord."""

from io import BytesIO

import discord
from discord import ui

from bot.chat import custom_ids
from bot.commands.reply import Form, Reply, Style, Tone, refusal

MOST_CHARACTERS, LARGEST_UPLOAD = 4000, 25 * 2**20
_COLOURS = {Tone.PLAIN: 0x56B4E9, Tone.GOOD: 0x57D68D, Tone.CAUTION: 0xF5AF2D, Tone.BAD: 0xE5534B}
_STYLES = {
    Style.QUIET: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.DANGER: discord.ButtonStyle.danger,
}


class Sender:
    """Answers one interaction. Pings are turned off for the whole client."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._placeholder_is_private: bool | None = None  # None while no "thinking" message stands

    async def defer(self, *, private: bool) -> None:
        """Buy time. A command or a lone form shows a placeholder, which fixes who sees it; a button shows nothing."""
        thinking = self._interaction.message is None
        await self._interaction.response.defer(ephemeral=private, thinking=thinking)
        self._placeholder_is_private = private if thinking else None

    async def send(self, reply: Reply | Form) -> None:
        interaction, response = self._interaction, self._interaction.response
        if isinstance(reply, Form):
            await response.send_modal(_modal(reply))
            return
        view, file = _view(reply), reply.file
        files = [discord.File(BytesIO(file.data), file.name, description=file.alt or None)] if file else []
        if not response.is_done():
            if reply.in_place:
                await response.edit_message(view=view, attachments=files)
            else:
                await response.send_message(view=view, files=files, ephemeral=reply.private)
        elif reply.in_place or reply.private == self._placeholder_is_private:
            await interaction.edit_original_response(view=view, attachments=files)
        else:
            if self._placeholder_is_private is not None:
                await interaction.delete_original_response()
                self._placeholder_is_private = None
            await interaction.followup.send(view=view, files=files, ephemeral=reply.private)
        self._placeholder_is_private = None
        if reply.notice:
            await self.send(refusal(reply.notice))


def _view(reply: Reply) -> ui.LayoutView:
    if len(reply.text) + len(reply.below) > MOST_CHARACTERS:
        raise ValueError("the reply is too long for Discord")
    items: list[ui.Item[ui.LayoutView]] = [ui.TextDisplay(reply.text)]
    if file := reply.file:
        url = f"attachment://{file.name}"
        items.append(ui.MediaGallery(discord.MediaGalleryItem(url, description=file.alt)) if file.alt else ui.File(url))
    if reply.below:
        items.append(ui.TextDisplay(reply.below))
    for row in reply.buttons:
        buttons: list[ui.Item[ui.LayoutView]] = [
            ui.Button(
                label=label, custom_id=custom_ids.write(action, state), style=_STYLES[style], disabled=not enabled
            )
            for label, action, state, style, enabled in row
        ]
        items.append(ui.ActionRow(*buttons))
    view = ui.LayoutView(timeout=None).add_item(ui.Container(*items, accent_colour=_COLOURS[reply.tone]))
    view.stop()  # discord.py keeps no stopped view; the client routes each tap by its id alone
    return view


def _modal(form: Form) -> ui.Modal:
    style = discord.TextStyle.paragraph if form.multiline else discord.TextStyle.short
    box: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="text", style=style, placeholder=form.example)
    modal = ui.Modal(title=form.title, custom_id=custom_ids.write(form.action, form.state))
    modal.add_item(ui.Label(text=form.label, component=box))
    modal.stop()  # likewise, or every dismissed form would stay in memory
    return modal
