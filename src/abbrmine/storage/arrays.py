"""Named arrays in an uncompressed .npz file, which any number of processes map and so share."""

import mmap
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile, ZipInfo

import numpy as np
from numpy.lib import format as npy

from abbrmine.compute.jit import Array
from abbrmine.storage.files import StrPath, atomic

_ENTRY_HEADER = struct.Struct("<26xHH")  # ends in the sizes of the name and of the extra fields, which follow it
_FIELD_HEADER = struct.Struct("<HH")  # an extra field's kind and size
_PADDING_FIELD = 0xD935  # the kind that zipalign uses
_ZIP64_FIELD_BYTES = 20


def write_arrays(path: StrPath, arrays: Mapping[str, Any]) -> None:
    """As `numpy.savez`, but each array starts on a boundary that lets it be used where it lies."""
    with atomic(path) as partial, partial.open("wb") as file, ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            entry = ZipInfo(f"{name}.npy")
            header = _ENTRY_HEADER.size + len(entry.filename) + _FIELD_HEADER.size + _ZIP64_FIELD_BYTES
            padding = -(file.tell() + header) % npy.ARRAY_ALIGN
            entry.extra = _FIELD_HEADER.pack(_PADDING_FIELD, padding) + bytes(padding)
            with archive.open(entry, "w", force_zip64=True) as member:
                npy.write_array(member, np.asarray(array), allow_pickle=False)


def map_arrays(path: StrPath) -> dict[str, Array]:
    """The arrays are writable, as kernels want, but no change reaches the file."""
    with Path(path).open("rb") as file, ZipFile(file) as archive:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
        return {entry.filename.removesuffix(".npy"): _mapped(file, content, entry) for entry in archive.infolist()}


def _mapped(file: BinaryIO, content: mmap.mmap, entry: ZipInfo) -> Array:
    file.seek(entry.header_offset + _ENTRY_HEADER.size + sum(_ENTRY_HEADER.unpack_from(content, entry.header_offset)))
    npy.read_magic(file)
    shape, _, dtype = npy.read_array_header_1_0(file)
    return np.require(np.ndarray(shape, dtype, content, file.tell()), requirements="A")  # `savez` does not align
