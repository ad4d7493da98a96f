"""A response, read as a visitor would."""

import lxml.html


def page_of(response):
    return lxml.html.fromstring(body_of(response))


def body_of(response):
    assert response.status_code == 200
    return response.getvalue().decode()


def text_of(element):
    return " ".join(element.text_content().split())


def texts(page, class_name):
    return [text_of(element) for element in page.find_class(class_name)]


def headwords(response):
    return [text_of(row.find("h2")) for row in page_of(response).find_class("row")]
