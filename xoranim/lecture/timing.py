"""How long a beat lasts, in whole frames."""

import math

READING_SPEED = 16.0
"""Characters a second. A quicker pace does not raise it, so that captions can keep under 17."""
BREATH = 0.3
"""Seconds after a beat's words have been read, at pace 1."""
REST = 0.7
"""Seconds after its motion or its speech, at pace 1."""


def beat_frames(motion: int, say: str, fps: int, pace: float, speech: float = 0.0) -> int:
    """Enough for the motion (frames), for the speech (seconds) and for reading the words, each with its pause."""
    reading = len(say) / (READING_SPEED * min(pace, 1)) + BREATH / pace
    return max(max(motion, math.ceil(speech * fps)) + math.ceil(REST / pace * fps), math.ceil(reading * fps))
