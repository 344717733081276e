"""What scenes are made of. The names here are the public interface for writing one."""

from xoranim.lecture.facts.base import Facts, fact
from xoranim.lecture.spelling import spell
from xoranim.lecture.theme import Theme
from xoranim.stage.diagram import NetworkDiagram
from xoranim.stage.layout import STAGE, Box
from xoranim.stage.motion import Dim, Reveal, Sweep
from xoranim.stage.plane import Plane
from xoranim.stage.scene import LectureScene, beat
from xoranim.stage.shapes import Marker, Pointer, Region, Stroke, may_overlap
from xoranim.stage.text import Formula, Label, Readout

__all__ = [
    "STAGE",
    "Box",
    "Dim",
    "Facts",
    "Formula",
    "Label",
    "LectureScene",
    "Marker",
    "NetworkDiagram",
    "Plane",
    "Pointer",
    "Readout",
    "Region",
    "Reveal",
    "Stroke",
    "Sweep",
    "Theme",
    "beat",
    "fact",
    "may_overlap",
    "spell",
]
