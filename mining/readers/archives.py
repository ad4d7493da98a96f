"""Zip and tar archives and compressed files. Members are read in memory and never written out."""

import bz2
import gzip
import io
import lzma
import posixpath
import stat
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, cast

from mining.readers import limits
from mining.readers.files import File, reporting_damage
from mining.readers.limits import Unreadable

_COMPRESSIONS = {b"\x1f\x8b": gzip.open, b"BZh9": bz2.open, b"\xfd7zXZ": lzma.open}


class Allowance:
    """How much more one file may unpack to, with all the archives inside it."""

    def __init__(self, packed_size: int) -> None:
        by_ratio = max(limits.FILE_BYTES, packed_size * limits.PACKING_RATIO)
        self._limit = min(limits.UNPACKED_BYTES, by_ratio)
        self._bytes = 0
        self._members = 0

    @property
    def is_spent(self) -> bool:
        return self._bytes > self._limit or self._members > limits.ARCHIVE_MEMBERS

    def spend(self, size: int, members: int = 0) -> None:
        self._bytes += size
        self._members += members
        limits.check_size(self._bytes, self._limit, "unpacked, it")
        if self._members > limits.ARCHIVE_MEMBERS:
            raise Unreadable(f"it holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files")


class _Metered(io.RawIOBase):
    """Charges each unpacked byte to an allowance as it is read."""

    def __init__(self, stream: IO[bytes], allowance: Allowance) -> None:
        self._stream = stream
        self._allowance = allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._stream.read(len(buffer))
        self._allowance.spend(len(block))
        buffer[: len(block)] = block
        return len(block)


def metered(stream: IO[bytes], allowance: Allowance) -> io.BufferedReader:
    return io.BufferedReader(_Metered(stream, allowance), limits.MEGABYTE // 16)


def decompressed(stream: IO[bytes]) -> IO[bytes]:
    """The same stream if it is not compressed."""
    head = stream.read(8)
    stream.seek(0)
    for magic, opener in _COMPRESSIONS.items():
        if head.startswith(magic):
            return cast(IO[bytes], opener(stream))  # type: ignore[operator]
    return stream


def head_of(stream: IO[bytes]) -> bytes:
    with reporting_damage():
        head = stream.read(512)
        stream.seek(0)
    return head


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


@contextmanager
def opened(stream: IO[bytes], allowance: Allowance) -> Iterator[list[File]]:
    """The members of a zip or a tar. If a tar is cut short, those before the cut are still used."""
    if is_zip(head_of(stream)):
        yield zip_members(stream, allowance)
        return
    members: list[File] = []
    with tempfile.TemporaryFile() as scratch:
        try:
            members.extend(_tar_members(stream, scratch, allowance))
        except Unreadable:
            if allowance.is_spent or not members:
                raise
            yield members
            raise
        yield members


def _tar_members(stream: IO[bytes], scratch: IO[bytes], allowance: Allowance) -> Iterator[File]:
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
