"""Whatever a file holds, it gives clean papers or a reason that names the cause."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mining.papers import Document, Skipped
from mining.readers import bundle, read
from mining.readers.items import pack
from tests.mining.readers import samples
from tests.mining.readers.samples import PROSE

FILES = {
    "a.txt": f"Ovens\n\n1 Introduction\n{PROSE}",
    "a.jsonl": f'{{"year": 2020, "sections": [{{"heading": "A", "text": "{PROSE}"}}]}}',
    "a.xml": samples.jats(f"<sec><title>A</title><p>{PROSE}<sup>1</sup></p></sec>"),
    "a.html": samples.html('<h1>A</h1><div class="abstract">It <sub>2</sub></div>'),
    "a.md": f"---\ntitle: A\nauthor: [B]\n---\n# A\n{PROSE} $x^2$ [@a]",
    "a.tex": samples.latex(rf"\section{{A}}{PROSE} $x^2$ \cite{{a}}", r"\newcommand{\a}[1]{#1}"),
    "a.bib": f"@article{{a, author={{B, C}}, abstract={{{PROSE}}}, file={{a.pdf}}}}",
    "a.docx": samples.docx(f"<w:p><w:r><w:t>{PROSE}</w:t></w:r></w:p>"),
    "a.pdf": samples.PAPER_PDF,
    "a.zip": samples.zipped({"a.txt": PROSE}),
    "a.tar": samples.tarred({"a.txt": PROSE}, "w")[:1536],
    "item.pdf": pack(Document([], title="A"), [("a.txt", PROSE.encode())]),
}
SYNTAX = [
    *"{}[]$\\%&<>\"'^_#@\n\x00 ",
    "\\begin{",
    "\\def",
    "\\end{document}",
    "<sup>",
    "\ufdd0",
    "²",
]
INSERTS = st.binary(max_size=8) | st.lists(st.sampled_from(SYNTAX)).map(
    lambda x: "".join(x).encode()
)
EDITS = st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 8), INSERTS), max_size=4)


@pytest.mark.parametrize("name", FILES)
@given(edits=EDITS)
def test_a_damaged_file_gives_papers_or_reasons(name, edits):
    content = bytearray(samples.as_bytes(FILES[name]))
    for start, length, insert in edits:
        start %= len(content) + 1
        content[start : start + length] = insert
    units = list(bundle([(name, bytes(content))]))
    results = [x for unit in units for x in ([unit] if isinstance(unit, Skipped) else read(*unit))]
    assert results
    for result in results:
        if isinstance(result, Skipped):
            assert "the reader" not in result.reason
            continue
        for text in samples.paragraphs(result):
            assert text == " ".join(text.split()) != ""
            assert b"\x00" not in text.encode()
            assert "\ufdd0" not in text
