from playwright.sync_api import expect

from phrasebook.accounts import sign_in_path
from tests.mining.shelves import sentences_of, write_shelf

A_RUN = 180_000  # milliseconds, with room to compile the miner
NOTE = "Say what the results make likely."


def mine(page, papers):
    with page.expect_navigation():
        page.get_by_role("button", name="Mine", exact=True).click()
    expect(page.get_by_text(f"from {papers} papers")).to_be_visible(timeout=A_RUN)


def test_from_the_sign_in_link_to_a_second_run_that_keeps_a_decision(page, open_page, tmp_path):
    folder = tmp_path / "My papers"
    (folder / "2024").mkdir(parents=True)
    write_shelf(folder / "shelf.jsonl", range(19))
    (folder / "2024" / "論文.txt").write_text(" ".join(sentences_of(19)), encoding="utf-8")
    (folder / "paywall.pdf").write_text("<html>Please sign in</html>", encoding="utf-8")

    page.goto(sign_in_path())
    for field in page.locator("[type=password]").all():
        field.fill("tall green window")
    page.get_by_role("button", name="Save and sign in").click()
    page.goto("/")
    page.get_by_role("link", name="Add your papers").first.click()
    page.get_by_label("Name of the collection").fill("Chemistry")
    page.get_by_label("Choose a folder").set_input_files(folder)
    mine(page, 20)
    expect(page.get_by_role("row", name="paywall.pdf")).to_contain_text("Skipped")
    expect(page.get_by_role("link", name="20 read")).to_be_visible()
    collection_page = page.url

    page.get_by_role("link", name="Edit entries").click()
    page.get_by_role("link", name="these results suggest that").first.click()
    page.get_by_label("Usage note").fill(NOTE)
    page.get_by_role("button", name="Save", exact=True).click()

    page.goto(collection_page)
    page.get_by_label("Choose files").set_input_files(write_shelf(tmp_path / "new.jsonl", [20]))
    mine(page, 21)
    reader = open_page()
    assert reader.goto("/entry/these-results-suggest-that/").status == 404
    with page.expect_navigation():
        page.get_by_role("button", name="Make public").click()
    reader.reload()
    expect(reader.get_by_text(NOTE)).to_be_visible()
    expect(reader.get_by_text("21 of 21 papers").filter(visible=True).first).to_be_visible()
