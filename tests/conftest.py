import pytest
from django.core.cache import caches
from hypothesis import settings

from phrasebook.catalogue import forget_all

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def forget_earlier_tests():
    """Tests reuse row ids and one client address."""
    forget_all()
    caches["rates"].clear()
