import pytest

from tests.factories import make_collection


@pytest.fixture
def book(db):
    return make_collection()
