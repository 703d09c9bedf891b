"""Opening a file in a zip so that memory stays flat, however it was compressed.

`zipfile` does that only for deflate. Of bzip2 and LZMA it expands all that it has read, and a few
kilobytes may hold gigabytes.
"""

import bz2
import lzma
import struct
from copy import copy
from typing import IO, Any
from zipfile import ZIP_BZIP2, ZIP_LZMA, ZIP_STORED, ZipExtFile, ZipFile, ZipInfo

_LARGEST_DICTIONARY = 2**28  # 7-Zip's, at its highest level


def open_member(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    if member.compress_type not in (ZIP_BZIP2, ZIP_LZMA):
        return archive.open(member)
    as_packed = _stored(member, member.compress_size)
    del as_packed.CRC  # which is of the expanded bytes
    packed = archive.open(as_packed)
    expanded = bz2.BZ2File(packed) if member.compress_type == ZIP_BZIP2 else _lzma_file(packed)
    checked: Any = ZipExtFile(expanded, "r", _stored(member, member.file_size), None, True)
    return checked


def _stored(member: ZipInfo, size: int) -> ZipInfo:
    plain = copy(member)
    plain.compress_type, plain.compress_size, plain.file_size = ZIP_STORED, size, size
    return plain


def _lzma_file(packed: IO[bytes]) -> lzma.LZMAFile:
    """A zip has its own header for LZMA, in section 5.8.8 of its specification."""
    bits, dictionary = struct.unpack("<4xBI", packed.read(9))
    options = {"id": lzma.FILTER_LZMA1, "lc": bits % 9, "lp": bits // 9 % 5, "pb": bits // 45}
    options["dict_size"] = min(dictionary, _LARGEST_DICTIONARY)
    return lzma.LZMAFile(packed, format=lzma.FORMAT_RAW, filters=[options])
