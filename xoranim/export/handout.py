"""The handout: each beat's last frame as vectors, over its words, set by Typst."""

import json
import shutil
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import typst

from xoranim.errors import BuildError
from xoranim.export.phrasing import one_line
from xoranim.export.slide import Slide
from xoranim.film.take import Format
from xoranim.store import Store

_TEMPLATE = Path(__file__).parent / "templates" / "handout.typ"


def write_handout(store: Store, path: Path, title: str, format: Format, slides: Sequence[tuple[Slide, str]]) -> None:
    """Each slide comes with the key of its picture. Words reach Typst as JSON, so none is read as markup."""
    scenes = [
        {
            "title": one_line(section),
            "beats": [{"title": s.title, "notes": s.notes, "alt": s.alt, "picture": key} for s, key in beats],
        }
        for (_, section), beats in groupby(slides, lambda pair: (pair[0].scene, pair[0].section))
    ]
    lecture = {"title": one_line(title), "aspect": format.width / format.height, "scenes": scenes}
    fonts = _fonts(one_line(" ".join([title, *(f"{s.section} {s.title} {s.words.say}" for s, _ in slides)])))
    folder = store.temporary()
    folder.mkdir()
    shutil.copy(_TEMPLATE, folder)
    for _, key in slides:
        (folder / f"{key}.pdf").write_bytes(store.read(key))
    inputs = {"lecture": json.dumps(lecture, ensure_ascii=False)}
    compiler = typst.Compiler(folder / _TEMPLATE.name, folder, fonts, sys_inputs=inputs)
    pdf = compiler.compile(format="pdf")
    assert isinstance(pdf, bytes)
    path.write_bytes(pdf)
    shutil.rmtree(folder)


def _fonts(text: str) -> typst.Fonts:
    """Typst's own fonts, which are the same everywhere, and the system's only if the text needs them."""
    characters = sorted(c for c in set(text) if unicodedata.category(c)[0] in "LNPS")
    for system in (False, True):
        fonts = typst.Fonts(include_system_fonts=system)
        compiler = typst.Compiler(font_paths=fonts)
        if _drawable(compiler, " ".join(characters)):
            return fonts
    for character in characters:
        if not _drawable(compiler, character):
            name = f"U+{ord(character):04X}, {unicodedata.name(character, 'unnamed')}"
            raise BuildError(f"no installed font has the glyph {character!r} ({name}); install one that has")
    return fonts


def _drawable(compiler: typst.Compiler, text: str) -> bool:
    """Typst draws a box for a missing glyph, unless the PDF is to be archival."""
    source = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"
    try:
        compiler.compile(source, format="pdf", sys_inputs={"text": text}, pdf_standards=["a-2b"])
    except typst.TypstError:
        return False
    return True
