"""``xoranim init``: the files that a lecturer's folder starts with."""

from collections.abc import Sequence
from pathlib import Path

from xoranim.errors import BadInput, unknown
from xoranim.lecture.catalogue import OPENING, ORDER, shipped_folder
from xoranim.libraries import PACKAGE

_TEMPLATES = PACKAGE / "templates"


def start(folder: Path, copies: Sequence[str]) -> tuple[list[Path], list[Path]]:
    """Write the settings, and the example or the named shipped scenes. Returns what was written and what kept."""
    for name in copies:
        if name.lower() not in (OPENING, *ORDER):
            raise unknown("scene", name, (OPENING, *ORDER), "--copy")
    stems = [shipped_folder() / name.lower() for name in copies] or [_TEMPLATES / "example"]
    files = {folder / name: _TEMPLATES / name for name in ("lecture.toml", "manim.cfg")}
    for source in (stem.with_suffix(suffix) for stem in stems for suffix in (".py", ".toml")):
        files[folder / "scenes" / source.name] = source
    try:
        (folder / "scenes").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: cannot be used as a folder ({error.strerror})") from None
    written, kept = [], []
    for path, source in files.items():
        try:
            with path.open("xb") as file:
                file.write(source.read_bytes())
            written.append(path)
        except FileExistsError:
            kept.append(path)
    return written, kept
