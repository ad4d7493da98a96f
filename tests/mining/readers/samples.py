"""Small files of each format, and ways to look at what comes out of them."""

import io
import tarfile
import zipfile

from mining.papers import Document, Skipped
from mining.readers import gather, read

PROSE = "We heated the samples slowly and then weighed each of them twice."


def only(name, content):
    [result] = read(name, content.encode() if isinstance(content, str) else content)
    return result


def paragraphs(document):
    assert isinstance(document, Document), document
    return [text for section in document.sections for text in section.paragraphs]


def outline(document):
    return [section.headings for section in document.sections]


def read_path(path):
    return [
        x for unit in gather(path) for x in ([unit] if isinstance(unit, Skipped) else read(*unit))
    ]


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tarred(files, mode="w:gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return packed.getvalue()


def jats(body, meta="", back=""):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<article '
        'xmlns:m="http://www.w3.org/1998/Math/MathML">'
        f"<front><article-meta>{meta}</article-meta></front><body>{body}</body>{back}</article>"
    )


def latex(body, preamble=""):
    return (
        f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )


def html(body, head=""):
    return f"<html><head>{head}</head><body>{body}<p>{' '.join([PROSE] * 4)}</p></body></html>"


def docx(body):
    spaces = 'xmlns:w="urn:w" xmlns:m="urn:m"'
    return zipped(
        {"word/document.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>"}
    )


def line(x, y, text, size=10, font="Roman", raised="", rest=""):
    """PDF drawing commands for a line `y` points from the top."""
    mark = f"/{font} 6 Tf 4 Ts ({raised}) Tj /{font} {size} Tf 0 Ts ({rest}) Tj" if raised else ""
    return f"BT /{font} {size} Tf {x} {800 - y} Td ({text}) Tj {mark} ET"


def column(x, y, texts, size=10):
    return [line(x, y + 12 * row, text, size) for row, text in enumerate(texts)]


def pdf(*pages, trailer=""):
    fonts = "".join(
        f"/{x}<</Type/Font/Subtype/Type1/BaseFont/Times-{x}>>" for x in ("Roman", "Bold")
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for commands in map("\n".join, pages):
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(commands)}>>\nstream\n{commands}\nendstream",
        ]
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    ending = (
        f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF"
    )
    return (text + table + ending).encode("latin-1")


LEFT = [
    "We heated all of the samples in a small oven and",
    "then we weighed each of them on the same day as",
    "the controls, which had been kept in the dark and",
]
RIGHT = [
    "which were never opened until the very end of the",
    "study, so that we could compare the two of them",
    "without any fear of a bias in either of the groups.",
]
WHOLE = " ".join(LEFT + RIGHT)
PAPER_PDF = pdf(column(50, 100, LEFT + RIGHT))
