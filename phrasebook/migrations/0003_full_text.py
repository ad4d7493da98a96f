from django.db import migrations

from phrasebook.concordance import index


class Migration(migrations.Migration):
    dependencies = [("phrasebook", "0002_curation")]

    operations = [migrations.RunPython(index.create, index.drop)]
