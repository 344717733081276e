"""How long a beat lasts, in whole frames."""

import math

READING_SPEED = 15.0
"""Characters a second at pace 1."""
FASTEST_READING = 16.0
"""No pace goes past this, so that captions can keep under 17 characters a second."""
REST = 0.7
"""Seconds of stillness that end a beat, at pace 1."""


def beat_frames(motion: int, say: str, fps: int, pace: float, speech: float = 0.0) -> int:
    """The longest of the motion (frames), the reading of the words and the speech (seconds), then a rest."""
    reading = len(say) / min(READING_SPEED * pace, FASTEST_READING)
    return max(motion, math.ceil(max(reading, speech) * fps)) + math.ceil(REST / pace * fps)
