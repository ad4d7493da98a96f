import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from phrasebook.models import Collection
from tests.factories import make_collection, publish
from tests.phrasebook.curation.helpers import act, book


@pytest.mark.django_db(transaction=True)
def test_a_save_that_waits_for_a_publish_lands_in_the_new_book():
    collection = make_collection()
    stale = Collection.objects.get()
    saving = threading.Event()

    def save():
        saving.set()
        try:
            act(stale, "set_status", ["for-example"], "hidden")
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            collection.lock()
            saved = pool.submit(save)
            saving.wait()
            publish(collection)
            assert not saved.done()
        saved.result()
    assert "for example, …" not in book(collection)
    assert "in order to …" in book(collection)
