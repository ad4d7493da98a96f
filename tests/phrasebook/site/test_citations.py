import pytest

from phrasebook.models import Paper


@pytest.mark.parametrize(
    "path",
    ["/entry/in-order-to/", "/search/?q=in+order+to", "/corpus/?q=in+order+to", "/export/print/"],
)
def test_a_whole_licence_text_does_not_flood_a_page(client, book, path):
    Paper.objects.update(licence="Terms of use. " + "All rights reserved. " * 5000)
    html = client.get(path).getvalue().decode()
    assert "Terms of use." in html
    assert "All rights reserved. " * 5 not in html
