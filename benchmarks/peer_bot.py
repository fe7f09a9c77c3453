"""The yardsticks: a button that does nothing, and discord_games' 2048, which draws a picture and stores nothing."""

import os

import discord
from discord.ext import commands
from discord_games.button_games import BetaTwenty48

client = commands.Bot(commands.when_mentioned, intents=discord.Intents.none())


class Idle(discord.ui.View):
    @discord.ui.button(label="Go")
    async def go(self, interaction, _):
        await interaction.response.edit_message(content="gone")


@client.tree.command()
async def bare(interaction: discord.Interaction):
    await interaction.response.send_message("ready", view=Idle(timeout=None))


@client.tree.command()
async def peer(interaction: discord.Interaction):
    await BetaTwenty48(render_image=True).start(await commands.Context.from_interaction(interaction))


client.setup_hook = client.tree.sync
client.run(os.environ["DISCORD_TOKEN"])
