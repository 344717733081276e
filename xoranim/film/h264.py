"""The little of H.264's syntax that a hold needs: frames that repeat the one before, at a dozen bytes each.

They fit the parameter sets that ``encode`` asks of x264: CAVLC, one reference frame, no weighted prediction, a
4-bit frame number, and picture order taken from the frame number (ITU-T H.264, 7.3.3 and 7.3.4).
"""

import re
from functools import cache

FRAME_NUMBERS = 16

_PARAMETER_SETS = (7, 8)
_SLICES = (1, 5)
_START = b"\x00\x00\x00\x01"


def split(packet: bytes) -> tuple[bytes, bytes]:
    """An Annex B packet as its parameter sets, and its slices as an MP4 sample."""
    units = [unit for unit in re.split(b"\x00?\x00\x00\x01", packet) if unit]
    sets = b"".join(_START + unit for unit in units if unit[0] & 0x1F in _PARAMETER_SETS)
    return sets, b"".join(_START + unit for unit in units if unit[0] & 0x1F in _SLICES)


@cache
def repeat(width: int, height: int, frame_number: int) -> bytes:
    """A P slice in which every macroblock is skipped, so that it decodes to exactly the previous picture."""
    bits = "".join(
        [
            _golomb(0),  # first_mb_in_slice
            _golomb(5),  # slice_type: P
            _golomb(0),  # pic_parameter_set_id
            f"{frame_number:04b}",
            "0",  # num_ref_idx_active_override_flag
            "0",  # ref_pic_list_modification_flag_l0
            "0",  # adaptive_ref_pic_marking_mode_flag
            _golomb(0),  # slice_qp_delta
            _golomb(1),  # disable_deblocking_filter_idc
            _golomb(-(-width // 16) * -(-height // 16)),  # mb_skip_run
            "1",  # rbsp_stop_one_bit
        ]
    )
    bits += "0" * (-len(bits) % 8)
    payload = int(bits, 2).to_bytes(len(bits) // 8)
    return _START + b"\x41" + re.sub(b"\x00\x00(?=[\x00-\x03])", b"\x00\x00\x03", payload)


def _golomb(value: int) -> str:
    code = f"{value + 1:b}"
    return "0" * (len(code) - 1) + code
