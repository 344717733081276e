"""A frame as strips of rows, each a slice with an encoder of its own, so that rows at rest cost nothing."""

from contextlib import closing
from itertools import pairwise

import numpy as np

from xoranim.film import h264
from xoranim.film.canvas import BLOCK, padded
from xoranim.film.fidelity import Judge, Verdict
from xoranim.film.reading import Mask, Reading
from xoranim.film.take import Format
from xoranim.film.x264 import COARSEST, FARTHEST, Encoder
from xoranim.store import Store

MARGIN = FARTHEST // BLOCK
"""Rows of blocks around a change that it could be copied from."""

_holds: dict[tuple[Format, bool], tuple[bytes, h264.Slice]] = {}


def divided(changing: Mask, margin: int) -> list[slice]:
    """The runs of rows that are within a margin of a change, and the runs between."""
    near = np.convolve(changing, np.ones(2 * margin + 1))[margin:-margin] > 0
    return [slice(*ends) for ends in pairwise([0, *(np.flatnonzero(np.diff(near)) + 1).tolist(), len(near)])]


class Strip:
    """Some rows of a reading, from its present picture on."""

    def __init__(self, store: Store, reading: Reading, rows: slice, fps: int, quick: bool) -> None:
        self._store, self._reading, self._rows, self._quick = store, reading, rows, quick
        self._format = Format(reading.columns * BLOCK, (rows.stop - rows.start) * BLOCK, fps)
        self._encoder = Encoder(self._format, reading.left, quick, store.temporary())
        self._judge = None if quick else Judge(above=rows.start > 0, below=rows.stop < reading.rows)
        self._begun = False
        self.verdict = Verdict(0, False, False)

    def encode(self, level: int) -> h264.Slice:
        reading, rows = self._reading, self._rows
        first = rows.start * reading.columns
        if self._begun and not reading.changed[rows].any():
            return hold(self._store, self._format, self._quick)[1]._replace(first=first)
        self._begun = True
        planes = reading.planes(rows)
        packet = self._encoder.encode(planes, reading.levels(level, rows))
        if self._judge:
            self.verdict = self._judge.verdict(packet, planes[0], reading.flat[rows])
        return h264.split(bytes(packet), first)[1]

    def close(self) -> None:
        self._encoder.close()


def hold(store: Store, format: Format, quick: bool) -> tuple[bytes, h264.Slice]:
    """The parameter sets, and a slice of skipped macroblocks. Mid-grey is encoded exactly, so its repeat is one."""
    if (format, quick) not in _holds:
        levels = np.full(padded(format.width) * padded(format.height) // BLOCK**2, COARSEST, np.int16)
        with closing(Encoder(format, 2, quick, store.temporary())) as encoder:
            first, second = (h264.split(bytes(encoder.encode([128] * 3, levels))) for _ in range(2))
        _holds[format, quick] = first[0], second[1]
    return _holds[format, quick]
