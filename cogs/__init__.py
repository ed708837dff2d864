"""The commands. A cog reads options, names an action in `bot.rules`, and hands it to the desk."""

from cogs.base import Cog
from cogs.campaign import Campaign
from cogs.cast import Cast
from cogs.casters import Casters
from cogs.dm import Dm
from cogs.general import General
from cogs.items import Items
from cogs.mana import ManaCog
from cogs.mentions import Mentions
from cogs.ongoing import Ongoing
from cogs.reagents import ReagentsCog
from cogs.slots import SlotsCog
from cogs.spellpoints import SpellpointsCog
from cogs.spells import Spells
from cogs.stamina import StaminaCog
from cogs.weaving import WeavingCog

ALL: tuple[type[Cog], ...] = (
    Cast,
    Mentions,
    General,
    Casters,
    Spells,
    Items,
    Ongoing,
    WeavingCog,
    SpellpointsCog,
    ReagentsCog,
    StaminaCog,
    ManaCog,
    SlotsCog,
    Dm,
    Campaign,
)
