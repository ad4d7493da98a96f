"""spaCy's English model, which is not on PyPI: conda-forge's build, kept in the user's cache."""

import asyncio
import os
import tempfile
from pathlib import Path

import platformdirs
from filelock import FileLock

from phrasebook.errors import UserError

_NAME, _VERSION = "en_core_web_sm", "3.8.0"
_SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")


def model_path() -> Path:
    """The model's folder, fetched if it is not there yet."""
    if chosen := os.environ.get("PHRASEBOOK_SPACY_MODEL"):
        if not Path(chosen, "config.cfg").is_file():
            raise UserError(
                f"PHRASEBOOK_SPACY_MODEL: {chosen} is not a spaCy model. "
                "Name the folder that holds its config.cfg."
            )
        return Path(chosen)
    cache = platformdirs.user_cache_path("phrasebook", ensure_exists=True)
    model = cache / f"{_NAME}-{_VERSION}"
    with FileLock(cache / f"{_NAME}.lock"):
        if not model.is_dir():
            # Moved into place only when whole, so that an interrupted download leaves nothing.
            with tempfile.TemporaryDirectory(dir=cache) as unpacked:
                _download(Path(unpacked))
                Path(unpacked, "site-packages", _NAME, model.name).rename(model)
    return model


def _download(folder: Path) -> None:
    from rattler import Client, Gateway, package_streaming

    async def download() -> None:
        wanted = f"spacy-model-{_NAME} =={_VERSION}"
        found = await Gateway().query(["conda-forge"], ["noarch"], [wanted], recursive=False)
        urls = {record.sha256: record.url for records in found for record in records}
        digest, _ = await package_streaming.download_and_extract(
            Client(), urls[_SHA256], folder, _SHA256
        )
        if digest != _SHA256:
            raise ValueError("the download is damaged")

    try:
        asyncio.run(download())
    except Exception as error:  # rattler's errors share no base class.
        raise UserError(
            f"Could not download spaCy's {_NAME} from conda-forge ({type(error).__name__}). Check "
            "the connection and try again, or set PHRASEBOOK_SPACY_MODEL to a model's folder."
        ) from error
