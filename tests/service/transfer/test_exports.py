import gzip
import json

from bot.service.transfer import exports
from bot.service.transfer.exports import to_upload
from tests.helpers.files import read
from tests.helpers.service import bring_in, context, exported


def test_an_export_takes_the_plainest_form_that_fits():
    text = json.dumps({"name": "A", "log": [{"reason": f"Bill {n * n % 977}"} for n in range(5000)]})
    limit, suffixes = len(text), []
    while file := to_upload(lambda: [text[:100], text[100:]], limit):
        assert len(file.content) <= limit and file.importable and read(file.content) == read(text.encode())
        suffixes.append(file.suffix)
        limit = len(file.content) - 1
    assert suffixes == ["", ".gz", ".bz2"]


async def test_an_export_too_big_to_upload_is_compressed_or_says_that_it_cannot_be(services):
    await bring_in(services, [{}] * 50)
    whole, packed, neither = [await exported(context(services, 2), limit) for limit in (10**6, 2000, 100)]
    assert gzip.decompress(packed.upload.content) == whole.upload.content and packed.upload.name == "long.json.gz"
    assert neither.upload is None and "past Discord's limit" in neither.text


def test_an_export_is_packed_to_its_last_byte_and_knows_if_an_import_would_take_it(monkeypatch):
    def packed(limit):
        file = exports.to_upload(lambda: ["a" * 100] * 2, limit)
        return file.suffix, file.importable

    assert (packed(200), packed(199)) == (("", True), (".gz", True))
    for unpacked_limit, importable in ((200, True), (199, False)):
        monkeypatch.setattr(exports, "MAX_UNPACKED", unpacked_limit)
        assert packed(100) == (".gz", importable)
    monkeypatch.undo()
    for file_limit, expected in ((200, ("", True)), (10, (".bz2", False))):
        monkeypatch.setattr(exports, "MAX_FILE", file_limit)
        assert packed(1000) == expected
