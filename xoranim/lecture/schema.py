"""The settings that all scenes share."""

import re
from typing import Annotated, Any, Literal

from PIL import ImageColor
from pydantic import AfterValidator, Field, field_validator

from xoranim.errors import unknown
from xoranim.lecture.documents import stray_control
from xoranim.lecture.facts.base import Inseparable, Separable
from xoranim.lecture.model import Model
from xoranim.lecture.theme import DEFAULT_FONT


def _hex(color: str) -> str:
    text = color.strip().replace(" ", "")
    try:
        values = ImageColor.getrgb("#" + text if re.fullmatch("[0-9a-fA-F]{6}", text) else text)
    except ValueError:
        nearest = str(unknown("colour", color, ImageColor.colormap)).partition(" Known:")[0]
        raise ValueError(f'{nearest} Give a CSS colour name, or hex such as "#D55E00"') from None
    if values[3:] not in ((), (255,)) or max(values) > 255:
        raise ValueError('a colour must be opaque sRGB, such as "#D55E00"')
    return "#" + bytes(values[:3]).hex().upper()


Color = Annotated[str, AfterValidator(_hex)]


class Colors(Model):
    background: Color | None = Field(default=None, description="Behind everything. Colours not given follow it.")
    text: Color | None = Field(default=None, description="Text; axes and grids are tints of it.")
    zero: Color | None = Field(default=None, description="Class 0, the circles.")
    one: Color | None = Field(default=None, description="Class 1, the squares.")
    accent: Color | None = Field(default=None, description="Whatever is being pointed at.")
    second: Color | None = Field(default=None, description="A further accent, for units and weights.")
    third: Color | None = Field(default=None, description="The last accent.")


class Shared(Model):
    format: int = Field(1, description="The version of this file's format.")
    title: str = Field("The XOR problem", min_length=1, max_length=120, description="The lecture's title.")
    theme: Literal["dark", "light"] = Field("dark", description="The palette.")
    scenes: list[str] | None = Field(
        None, min_length=1, max_length=200, description="Which scenes, in what order. Default: all."
    )
    gate: Inseparable = Field("xor", description="The default for each scene's own `gate`.")
    compare: Separable = Field("and", description="The default for each scene's own `compare`.")
    font: str = Field(DEFAULT_FONT, description="An installed font family, for words but not formulas or numbers.")
    pace: float = Field(1.0, ge=0.25, le=4, description="Speed of motion and pauses: 2 is twice as fast.")
    colors: Colors = Field(default_factory=Colors, description="Colours, by CSS name or hex.")
    pronounce: dict[Annotated[str, Field(min_length=1)], str] = Field(
        default_factory=dict, description='How the voice says a word, such as `Papert = "pappert"`.'
    )

    @field_validator("format")
    @classmethod
    def _known_format(cls, version: int) -> int:
        if version != 1:
            raise ValueError("this release reads format 1; a later format needs a newer xoranim")
        return version

    @field_validator("title")
    @classmethod
    def _printable(cls, title: str) -> str:
        if fault := stray_control(title):
            raise ValueError(fault)
        return title

    @field_validator("scenes", mode="before")
    @classmethod
    def _listed(cls, value: Any) -> Any:
        """A shell strips the quotes from ``--set scenes=["a","b"]``."""
        return re.findall(r"[^\s,\[\]][^,\[\]]*", value) if isinstance(value, str) else value

    @field_validator("font")
    @classmethod
    def _installed(cls, font: str) -> str:
        import typst

        families = typst.Fonts().families()
        for family in families:
            if family.casefold() == font.strip().casefold():
                return family
        raise ValueError(str(unknown("font", font, families)).partition(" Known:")[0] + " It must be installed")
