"""Zip and tar archives and compressed files. Members are read in memory and never written out."""

import bz2
import gzip
import io
import lzma
import posixpath
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, cast

from mining.readers import limits
from mining.readers.files import File
from mining.readers.limits import Unreadable

_COMPRESSIONS = {b"\x1f\x8b": gzip.open, b"BZh9": bz2.open, b"\xfd7zXZ": lzma.open}
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, ValueError, OverflowError, NotImplementedError),
)


class Allowance:
    """How much more one file may unpack to, with all the archives inside it."""

    def __init__(self, packed_size: int) -> None:
        by_ratio = max(limits.FILE_BYTES, packed_size * limits.PACKING_RATIO)
        self._limit = min(limits.UNPACKED_BYTES, by_ratio)
        self._bytes = 0
        self._members = 0

    def spend(self, size: int, members: int = 0) -> None:
        self._bytes += size
        self._members += members
        limits.check_size(self._bytes, self._limit, "unpacked, it")
        if self._members > limits.ARCHIVE_MEMBERS:
            raise Unreadable(f"it holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files")


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise Unreadable(f"it is damaged or cut short ({error})") from error


def decompressed(stream: IO[bytes]) -> IO[bytes]:
    """The same stream if it is not compressed."""
    head = stream.read(8)
    stream.seek(0)
    for magic, opener in _COMPRESSIONS.items():
        if head.startswith(magic):
            return cast(IO[bytes], opener(stream))  # type: ignore[operator]
    return stream


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar"


def zip_members(stream: IO[bytes], allowance: Allowance) -> list[File]:
    with reporting_damage():
        archive = zipfile.ZipFile(stream)
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not stat.S_ISLNK(member.external_attr >> 16)
    ]
    allowance.spend(sum(member.file_size for member in members), len(members))
    return [
        File(_inside(member.filename), member.file_size, partial(_open_member, archive, member))
        for member in members
    ]


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise Unreadable("it is protected by a password; unpack the archive first")
    return archive.open(member)


def tar_members(stream: IO[bytes], scratch: IO[bytes], allowance: Allowance) -> Iterator[File]:
    """Unpacks into `scratch`, since each step back in a compressed stream starts it again."""
    with reporting_damage(), tarfile.open(fileobj=stream, mode="r:", encoding="utf-8") as archive:
        for member in archive:
            allowance.spend(member.size, 1)
            if member.isfile() and (content := archive.extractfile(member)):
                start = scratch.seek(0, io.SEEK_END)
                while block := content.read(limits.MEGABYTE):
                    scratch.write(block)
                opener = partial(_open_slice, scratch, start, member.size)
                yield File(_inside(member.name), member.size, opener)


def _open_slice(scratch: IO[bytes], start: int, size: int) -> IO[bytes]:
    limits.check_size(size, limits.ARCHIVE_BYTES)
    scratch.seek(start)
    return io.BytesIO(scratch.read(size))


def _inside(name: str) -> str:
    return posixpath.normpath("/" + name.replace("\\", "/")).lstrip("/")
