"""The page of the web deck, with its style and script inside it. Clips and posters lie beside it."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from xoranim.export.markup import template
from xoranim.export.posters import Place, background
from xoranim.export.slide import Slide
from xoranim.film.take import Format
from xoranim.lecture.theme import Theme
from xoranim.store import Store

Media = tuple[str, bool, str, Place]
"""A clip's path from the page, whether it has sound, its poster's path, and its last frame."""


def write_page(
    store: Store, path: Path, title: str, theme: Theme, format: Format, slides: Sequence[tuple[Slide, Media]]
) -> None:
    entries = [
        {
            "id": f"{slide.scene}:{slide.beat}",
            "scene": slide.scene,
            "section": slide.section,
            "title": slide.title,
            "alt": slide.alt,
            "notes": "\n".join(slide.notes),
            "clip": quote(clip),
            "sound": sound,
            "poster": quote(poster),
            "background": f"#{background(store, last)}",
        }
        for slide, (clip, sound, poster, last) in slides
    ]
    page = template("deck.html").render(title=title, theme=theme, format=format, slides=entries)
    path.write_bytes(page.encode())
