"""PDF: glyphs to lines (`lines`), lines to reading order (`layout`), then to prose (`flow`)."""

from mining.papers import Document
from mining.readers import limits
from mining.readers.hyphens import Hyphens
from mining.readers.limits import Unreadable
from mining.readers.pdf.flow import Flow
from mining.readers.pdf.front import describe
from mining.readers.pdf.layout import body_of, in_reading_order, without_running_heads
from mining.readers.pdf.lines import read_pages

_LEAST_CHARACTERS = 100
_LEAST_SHARE_OF_LETTERS = 0.4


def read_pdf(content: bytes) -> Document:
    pages, properties = read_pages(content, limits.PDF_PAGES)
    text = "\n".join(line.text for page in pages for line in page.lines)
    if len(text) < _LEAST_CHARACTERS or sum(page.is_picture for page in pages) > 0.8 * len(pages):
        raise Unreadable("it is a scan or a picture with no text layer; run OCR on it first")
    sample = "".join(text[:: len(text) // 5000 + 1].split())
    if sum(map(str.isalpha, sample)) < _LEAST_SHARE_OF_LETTERS * len(sample):
        raise Unreadable("its text is not words; if its fonts hide their letters, run OCR on it")
    body = body_of(pages)
    document = describe(pages, properties, body)
    lines = [line for page in without_running_heads(pages) for line in in_reading_order(page, body)]
    document.sections = Flow(body, Hyphens(text)).read(lines)
    return document
