"""A whole database in one file, which this or a later release restores into either database.

The file is a zip. Its `manifest.json` names the migrations that shaped the tables, and each table
is a JSON Lines member: the columns' names, then the rows. Ids are kept, since packed occurrences
refer to sentences and papers by id.
"""

from phrasebook.backups.reading import restore
from phrasebook.backups.schema import describe
from phrasebook.backups.writing import back_up

__all__ = ["back_up", "describe", "restore"]
