"""The base class of what is stored, and the bounded numbers that its fields use."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.core import limits

Count = Annotated[int, Meta(ge=0, le=2**62)]
Signed = Annotated[int, Meta(ge=-(2**62), le=2**62)]
Points = Annotated[int, Meta(ge=0, le=limits.POINTS.most)]
Charges = Annotated[int, Meta(ge=1, le=limits.POINTS.most)]
Id = Annotated[int, Meta(ge=0, le=2**63 - 1)]
ClassLevel = Annotated[int, Meta(ge=1, le=limits.MAX_LEVEL)]


class Stored(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Defaults are left out on disk, so changing a default or a field's name is a change of format."""
