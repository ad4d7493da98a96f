import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from phrasebook.accounts import CURATORS
from tests.factories import make_collection


@pytest.fixture
def collection(db):
    return make_collection()


@pytest.fixture
def curator(db):
    """A signed-in client."""
    user = User.objects.create_user("kim", is_staff=True)
    user.groups.add(Group.objects.get(name=CURATORS))
    client = Client()
    client.force_login(user)
    return client
