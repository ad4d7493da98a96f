"""What the readers refuse. Every limit is far above what real papers need."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 200 * MEGABYTE
ARCHIVE_BYTES = 2000 * MEGABYTE
UNPACKED_BYTES = 20_000 * MEGABYTE
# How many times its own size an archive may unpack to, once that passes `FILE_BYTES`.
PACKING_RATIO = 100
ARCHIVE_MEMBERS = 200_000
ARCHIVE_DEPTH = 4
# The source of one paper: its text or markup, or its line in a corpus.
TEXT_BYTES = 50 * MEGABYTE
PDF_PAGES = 2000
INCLUDE_DEPTH = 20
SECONDS = 60
MEMORY_BYTES = 3000 * MEGABYTE


class Unreadable(Exception):
    """Why a file gives no paper, in words for the person who brought it."""


def check_size(size: int, limit: int, subject: str = "it") -> None:
    if size > limit:
        raise Unreadable(f"{subject} is larger than the limit of {limit / MEGABYTE:,.0f} MB")
