"""A trace's bytes, uncompressed as they are read."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO

import cramjam
import numpy as np

from frustumlab.common.errors import InputError

_SNAPPY_SIGN, _GZIP_SIGN = b"at", b"\x1f\x8b"
_MOST_CHUNK_BYTES = 16 * 2**20  # apitrace writes 1 MB
_MOST_OVERRUN = 64  # Snappy copies in blocks, and so writes some bytes past those that are right


def uncompressed(file: BinaryIO) -> io.BufferedReader:
    """It ends where the file is cut short."""
    sign = file.read(2)
    if sign == _GZIP_SIGN:
        file.seek(0)
        return io.BufferedReader(_Joined(_gzip_chunks(file)))
    if not _SNAPPY_SIGN.startswith(sign):
        raise InputError("it is no apitrace trace, or is packed with Brotli or Zstandard. Try apitrace repack on it.")
    return io.BufferedReader(_Joined(_snappy_chunks(file)))


def _snappy_chunks(file: BinaryIO) -> Iterator[bytes]:
    """Each has its length before it, in four bytes."""
    while size := int.from_bytes(file.read(4), "little"):
        start = file.tell()
        try:
            if size > _MOST_CHUNK_BYTES:
                raise ValueError
            packed = file.read(size)
            if len(packed) < size:
                yield _start_of_cut_chunk(packed)
                return
            if cramjam.snappy.decompress_raw_len(packed) > _MOST_CHUNK_BYTES:
                raise ValueError
            yield bytes(cramjam.snappy.decompress_raw(packed))
        except (cramjam.DecompressionError, ValueError):
            raise InputError(f"it is corrupt: the data at byte {start:,} cannot be unpacked.") from None


def _start_of_cut_chunk(packed: bytes) -> bytes:
    """What is there of a chunk, which may hold a whole small trace. Snappy unpacks from the front, until it fails.

    Unpacking into two differently filled buffers shows how far it got.
    """
    try:
        size = min(cramjam.snappy.decompress_raw_len(packed), _MOST_CHUNK_BYTES)
    except cramjam.DecompressionError:
        return b""
    buffers = np.zeros(size + 1, np.uint8), np.ones(size + 1, np.uint8)
    for buffer in buffers:
        with suppress(cramjam.DecompressionError):
            cramjam.snappy.decompress_raw_into(packed, buffer.data)
    written = int(np.argmax(buffers[0] != buffers[1]))
    return buffers[0][: max(written - _MOST_OVERRUN, 0)].tobytes()


def _gzip_chunks(file: BinaryIO) -> Iterator[bytes]:
    try:
        with gzip.open(file) as unpacked:
            while chunk := unpacked.read1():
                yield chunk
    except EOFError:
        return
    except (gzip.BadGzipFile, zlib.error):
        raise InputError("it is corrupt: its data cannot be unpacked.") from None


class _Joined(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._chunk = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self._chunk.readinto(buffer)):
            chunk = next(self._chunks, None)
            if chunk is None:
                break
            self._chunk = io.BytesIO(chunk)
        return count
