"""Reading H.264 without FFmpeg: its headers bit by bit, and its pictures with Cisco's OpenH264."""

import ctypes
import ctypes.util
import re
from ctypes import CFUNCTYPE, POINTER, byref, c_char_p, c_int, c_uint64, c_void_p

import av
import numpy as np


def parameter_sets(path):
    """The SPS and the PPS in a file's ``avcC`` box."""
    data = path.read_bytes()
    at, sets = data.index(b"avcC") + 9, []
    for _ in range(2):
        assert data[at] & 0x1F == 1
        length = int.from_bytes(data[at + 1 : at + 3])
        sets.append(data[at + 3 : at + 3 + length])
        at += 3 + length
    return sets


def slices(path):
    """Each sample's units, and whether the file calls it a key frame."""
    with av.open(str(path)) as container:
        samples = [(bytes(packet), packet.is_keyframe) for packet in container.demux(video=0) if packet.size]
    return [(list(_units(sample)), is_key) for sample, is_key in samples]


def _units(sample):
    while sample:
        end = 4 + int.from_bytes(sample[:4])
        assert end <= len(sample)
        yield sample[4:end]
        sample = sample[end:]


def header(units):
    """A frame's ``frame_num``, and its ``idr_pic_id`` if it has one."""
    (unit,) = units
    assert not re.search(b"\x00\x00[\x00-\x02]", unit)
    bits = "".join(f"{byte:08b}" for byte in unit[1:12])

    def golomb():
        nonlocal bits
        length = 2 * bits.index("1") + 1
        code, bits = bits[:length], bits[length:]
        return int(code, 2) - 1

    first_macroblock, _, parameter_set = golomb(), golomb(), golomb()
    assert first_macroblock == parameter_set == 0
    number, bits = int(bits[:4], 2), bits[4:]
    return number, golomb() if unit[0] & 0x1F == 5 else None


class _Picture(ctypes.Structure):
    _fields_ = (("ready", c_int), ("times", c_uint64 * 2), ("shape", c_int * 5), ("planes", c_void_p * 3))


def open_h264(path):
    """The luma of each frame. The decoder conceals nothing, and any complaint of it fails."""
    library, decoder = ctypes.CDLL(ctypes.util.find_library("openh264")), c_void_p()
    assert library.WelsCreateDecoder(byref(decoder)) == 0
    methods = ctypes.cast(decoder, POINTER(POINTER(c_void_p)))[0]
    assert CFUNCTYPE(c_int, c_void_p, c_char_p)(methods[0])(decoder, bytes(64)) == 0
    decode = CFUNCTYPE(c_int, c_void_p, c_char_p, c_int, c_void_p, c_void_p)(methods[3])
    units = [b"\0\0\0\1".join(units) for units, _ in slices(path)]
    wanted = len(units)
    for unit in [*parameter_sets(path), *units, units[0]]:  # One more pushes out a frame that is kept back.
        picture, planes = _Picture(), (c_void_p * 3)()
        assert decode(decoder, b"\0\0\0\1" + unit, 4 + len(unit), planes, byref(picture)) == 0
        if picture.ready and (wanted := wanted - 1) >= 0:
            width, height, _, stride, _ = picture.shape
            yield np.frombuffer(ctypes.string_at(planes[0], stride * height), np.uint8).reshape(height, -1)[:, :width]
    library.WelsDestroyDecoder(decoder)
