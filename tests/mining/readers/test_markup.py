import pytest

from tests.mining.readers.samples import PROSE, docx, html, jats, only, outline, paragraphs


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            'It is known.<sup><xref ref-type="bibr">1</xref>,<xref ref-type="bibr">2</xref>'
            "</sup> So",
            "It is known [1,2]. So",
        ),
        (
            'It is known [<xref ref-type="bibr">1</xref>–<xref ref-type="bibr">3</xref>].',
            "It is known [1–3].",
        ),
        ('It is known<xref ref-type="bibr">4</xref>.', "It is known [4]."),
        (
            "Stone et al.<sup>12</sup> saw it in mice<sup>3</sup>.",
            "Stone et al. [12] saw it in mice [3].",
        ),
        (
            "10<sup>5</sup> per cm<sup>2</sup> of <sup>13</sup>CO<sub>2</sub>, Ca<sup>2+</sup>",
            "10⁵ per cm² of ¹³CO₂, Ca²⁺",
        ),
        ("At 4 <sup>o</sup>C, 5&nbsp;&micro;m was ﬁne.", "At 4 °C, 5 μm was fine."),
        (
            "If <inline-formula><tex-math>\\documentclass</tex-math><m:math><m:msup>"
            "<m:mi>R</m:mi><m:mn>2</m:mn></m:msup></m:math></inline-formula> rose.",
            "If R² rose.",
        ),
        ("We set <disp-formula>a</disp-formula> where a is new.", "We set \ufffc where a is new."),
        (
            "It <fig><caption><p>A caption.</p></caption></fig>rose<fn><p>A note.</p></fn>.",
            "It rose.",
        ),
    ],
)
def test_jats_inline_markup_becomes_plain_text(source, text):
    assert paragraphs(only("a.xml", jats(f"<p>{source}</p>"))) == [text]


def test_jats_keeps_nested_headings_and_thanks_but_not_peer_reviews():
    body = f"<sec><title>Methods</title><sec><title>Heat</title><p>{PROSE}</p></sec></sec>"
    back = (
        "<back><ack><p>Thanks.</p></ack></back><sub-article><body><p>Reject.</p></body>"
        "</sub-article>"
    )
    document = only("a.nxml", jats(body, "<abstract><p>Short.</p></abstract>", back))
    assert outline(document) == [["Abstract"], ["Methods", "Heat"], ["Acknowledgements"]]
    assert paragraphs(document) == ["Short.", PROSE, "Thanks."]


def test_jats_metadata():
    meta = (
        '<article-id pub-id-type="doi">10.1234/oven</article-id><pub-date>'
        "<year>2020</year></pub-date>"
        "<contrib-group><contrib><name><surname>Stone</surname>"
        "<given-names>Ada</given-names></name>"
        '</contrib></contrib-group><license href="http://creativecommons.org/licenses/by-nc/4.0/"/>'
    )
    paper = only("a.xml", jats(f"<p>{PROSE}</p>", meta))
    assert (paper.authors, paper.year, paper.licence) == (["Ada Stone"], 2020, "CC BY-NC 4.0")
    assert paper.url == "https://doi.org/10.1234/oven"


def test_an_xml_entity_fetches_nothing(tmp_path):
    (tmp_path / "other.txt").write_text("private", encoding="utf-8")
    doctype = f'<!DOCTYPE article [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    source = jats("<p>It &other; rose.</p>").replace("<article ", f"{doctype}<article ")
    assert paragraphs(only("a.xml", source)) == ["It rose."]


def test_truncated_xml_is_skipped():
    assert "cut short" in only("a.xml", jats(f"<p>{PROSE}</p>")[:-20]).reason


def test_a_tei_formula_does_not_cut_its_sentence():
    body = (
        '<div><head n="2">Model</head><p>We set</p><formula>a</formula>'
        "<p>where a is new.</p></div><note>No.</note>"
    )
    document = only(
        "a.tei.xml",
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{body}</body></text></TEI>',
    )
    assert (outline(document), paragraphs(document)) == (
        [["Model"]],
        ["We set \ufffc where a is new."],
    )


def test_a_web_page_gives_its_article_without_the_furniture():
    body = (
        '<nav>Home</nav><div class="cookie-banner">We use cookies.</div>'
        '<div class="abstract">Short.</div>'
        '<h2 id="social-networks">Networks</h2><p>It rose<button>Copy</button>.<sup>'
        '<a href="#ref-1">1</a></sup></p>'
        '<figure><figcaption>A caption.</figcaption></figure><ol class="references">'
        "<li>Stone.</li></ol>"
    )
    head = (
        '<meta name="citation_author" content="Stone, Ada">'
        '<link rel="canonical" href="javascript:x()">'
    )
    document = only("a.html", html(body, head))
    assert paragraphs(document)[:-1] == ["Short.", "It rose [1]."]
    assert (outline(document), document.authors, document.url) == (
        [["Abstract"], ["Networks"]],
        ["Ada Stone"],
        "",
    )


def test_an_error_page_is_skipped():
    assert "no article" in only("a.html", "<h1>Not found</h1><p>Try again.</p>").reason


def test_markdown_with_pandoc_syntax():
    document = only(
        "a.md",
        "---\ntitle: Ovens\nauthors:\n- name: Ada Stone\ndate: 2020-01-02\n---\n# Methods {#m}\n\n"
        "We *heated* H~2~O[^1] with $x^2$ <!-- no -->\nas [usual](http://a.org) [see @a; "
        "@b, p. 3].\n\n"
        "```\ncode\n```\n\n| a |\n|---|\n| b |\n\n[^1]: A note.\n\n# References\n\nStone "
        "wrote it.\n",
    )
    assert (document.title, document.authors, document.year) == ("Ovens", ["Ada Stone"], 2020)
    assert outline(document) == [["Methods"]]
    assert paragraphs(document) == ["We heated H₂O with x² as usual [a, b]."]


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def test_docx_reads_as_with_all_changes_accepted():
    body = (
        f"<w:p>{run('Methods', '<w:b/>')}</w:p><w:p>{run('We ')}<w:del>{run('never ')}</w:del>"
        f"<w:ins>{run('often ')}</w:ins><w:r><w:instrText>ADDIN</w:instrText></w:r>{run('cut 5 ')}"
        + run("m", '<w:rFonts w:ascii="Symbol"/>')
        + run("m slices.")
        + run("7", '<w:vertAlign w:val="superscript"/>')
        + f"</w:p><w:tbl><w:p>{run('A cell.')}</w:p></w:tbl><w:p>{run('Figure 1. An oven.')}</w:p>"
    )
    document = only("a.docx", docx(body))
    assert (outline(document), paragraphs(document)) == (
        [["Methods"]],
        ["We often cut 5 μm slices [7]."],
    )
