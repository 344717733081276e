"""A sentence spoken by Piper."""

import io
import json
import os
import textwrap
import wave
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from xoranim.errors import BadInput
from xoranim.export.sound import levelled
from xoranim.store import Store

if TYPE_CHECKING:
    from piper import PiperVoice

_BREATH = 400  # Characters spoken at once: the model's memory grows with their square.


def speak(store: Store, model: str, digest: str, text: str) -> bytes:
    """``digest`` is that of the model's files. With no noise added, a text always sounds the same."""
    voice = _load(model, digest)
    from piper import SynthesisConfig

    manner = SynthesisConfig(noise_scale=0, noise_w_scale=0)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, voice.config.sample_rate, 0, "NONE", ""))
        writer.writeframes(bytes(256))  # Punctuation alone has no sound, and still needs a file.
        for part in textwrap.wrap(text, _BREATH):
            for chunk in voice.synthesize(part, manner):
                writer.writeframes(chunk.audio_int16_bytes)
    return levelled(file.getvalue())


@cache
def _load(model: str, digest: str) -> "PiperVoice":
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read on import.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # The workers already fill the cores.
    try:
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception:  # The runtime's errors share no other base.
        raise BadInput(
            f"{model}: this is not a Piper voice, or is damaged; download it again, with its .json"
        ) from None
    return PiperVoice(session, config)
