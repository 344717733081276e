"""Render the README's pictures into ``media/gallery``."""

import shutil
import sys
import tempfile
from pathlib import Path

from xoranim.cli import main

GALLERY = Path(__file__).parents[1] / "media" / "gallery"
BEATS = ("hulls:crossing", "inequalities:region", "cycle:loop", "warp:squash", "bumps:error", "learning:descend")

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if code := main(["gif", *BEATS, "--width", "640", "-o", folder]):
            sys.exit(code)
        GALLERY.mkdir(parents=True, exist_ok=True)
        for path in Path(folder).glob("gifs/*.gif"):
            shutil.copy(path, GALLERY / f"{path.stem.partition('-')[0]}.gif")
