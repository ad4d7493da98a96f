from typing import Any

from phrasebook.commands import PhrasebookCommand


class Command(PhrasebookCommand):
    help = "For developers: add the site's new texts to each django.po, and compile it."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        from phrasebook import translations

        for locale in translations.LOCALES:
            missing = translations.update(locale)
            self.stdout.write(f"{translations.po_path(locale)}: {len(missing)} to translate")
