"""Files as users save them: documents, gold and settings."""

import gzip
import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support.workflow import ROOT, rows

from abbrmine.errors import InputError
from abbrmine.gold.build import build_gold, export_gold, read_gold_file
from abbrmine.gold.filters import failed_filter
from abbrmine.languages.files import code_pages_of
from abbrmine.pipeline.corpora import find_corpora
from abbrmine.pipeline.settings import Settings, load_settings
from abbrmine.readers import jsonl
from abbrmine.readers.importing import import_documents
from abbrmine.storage import spreadsheets
from abbrmine.storage.spreadsheets import read_sheet, write_sheet
from abbrmine.text.keys import long_key, short_key

GOLD = "short\tlong\nSNCF\tSociété nationale des chemins de fer français\nNA\tNorth America\n"
PAIRS = [("SNCF", "Société nationale des chemins de fer français"), ("NA", "North America")]


def saved(folder, content, name="file"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


@pytest.mark.parametrize(
    "content",
    [
        *(GOLD.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(GOLD.replace("\t", separator) for separator in (",", ";", ", ")),
        *(GOLD.replace("\n", ending) for ending in ("\r\n", "\r", "\n\t\n\n", "\t\t\n")),
        "Our abbreviations, 2026\n\n" + GOLD.replace("short\tlong", "Short Form\tLONG_FORM"),
        'Expansion;Note;Acronym\n"Société nationale des chemins de fer français";"a;b";SNCF\nNorth America;;NA',
        gzip.compress(GOLD.encode()),
    ],
    ids=lambda _: "",
)
def test_gold_as_spreadsheets_save_it(tmp_path, content):
    assert [row[:2] for row in read_gold_file(saved(tmp_path, content))] == PAIRS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("UN\tUnited Nations\n", "no header row"),
        (GOLD + "UN\n", "line 4: the long form is missing"),
        ("short,long\nFAO,Food, Agriculture\n", "line 2: 3 cells under a header of 2"),
        (GOLD + 'AB\t"Able Baker\nCD\tCharlie Dog\n', "line 4: a cell opens with a quote"),
        (b"PK\x03\x04" + bytes(range(256)), "not a text file"),
    ],
)
def test_unclear_gold_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        list(read_gold_file(saved(tmp_path, content)))


@given(st.lists(st.text("=+-@'\"\t;, aé", min_size=1).map(str.strip).filter(bool), min_size=2, max_size=2))
def test_a_written_cell_is_no_formula_and_reads_back(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "sheet.tsv"
    write_sheet(path, ["one", "two"], [cells], for_excel=True)
    assert path.read_text("utf-8").split("\n")[1].removeprefix('"')[0] not in "=+-@"
    assert [list(row.values()) for _, row in read_sheet(path, {"one": ["one"], "two": ["two"]})] == [cells]


@pytest.mark.parametrize(
    ("short", "long", "failed"),
    [
        ("NASA", "National Aeronautics and Space Administration", None),
        ("U.S.", "United States", None),
        ("GmbH", "Gesellschaft mit beschränkter Haftung", None),
        ("東大", "東京大学", None),
        ("ＮＡ", "North–America", None),
        ("ABCDE", "Able Baker Cord Day", None),
        ("ABCDEFGHIJK", "a b c d e f g h i j k l m", "short form length"),
        ("Kfz", "Kraft Fahrzeug", "upper case"),
        ("UVP", "Umweltverträglichkeitsprüfung", "long form length"),
        ("ABC", "a b c", "long form length"),
        ("UN", "United Nations", "substring"),
        ("EU", "欧州連合", "shared characters"),
        ("ABCX", "Able Baker Cord", "shared characters"),
    ],
)
def test_the_five_filters(short, long, failed):
    assert failed_filter(short_key(short), long_key(long)) == failed


def test_gold_is_deduplicated_counted_and_exported(tmp_path):
    raw = [("NA", "north-america", "links"), ("NA", "North America", "redirects"), ("UN", "United Nations", "links")]
    build_gold(raw, tmp_path / "gold", tmp_path / "counts")
    assert (
        json.loads((tmp_path / "counts").read_text()).items()
        >= {"excluded: duplicate": 1, "filtered: substring": 1}.items()
    )
    export_gold(tmp_path / "gold", tmp_path / "gold.tsv")
    assert list(read_gold_file(tmp_path / "gold.tsv")) == [("NA", "North America", "redirects")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_documents_in_any_encoding(tmp_path, caplog, encoding):
    text = 'La Société générale a été créée à Paris. <meta charset="koi8-r">'
    lines = json.dumps({"id": 7, "text": text}, ensure_ascii=False) + '\r\n\r\n{"Text": "b\\ud800"}\r\n{"text": null}'
    path = saved(tmp_path, lines.encode(encoding))
    import_documents([path], tmp_path / "documents", tmp_path / "counts", language="fr")
    assert rows(tmp_path / "documents") == [{"id": "7", "text": text}, {"id": f"{path}:3", "text": "b\ufffd"}]
    assert ("is read as" in caplog.text) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("language", "encoding", "long"),
    [("it", "cp1252", "società più"), ("ru", "cp1251", "Академия наук"), ("ja", "cp932", "東京大学")],
)
def test_the_language_settles_the_code_page(tmp_path, language, encoding, long):
    path = saved(tmp_path, f"short,long\nAB,{long}".encode(encoding))
    assert list(read_gold_file(path, code_pages_of(language))) == [("AB", long, "file")]


def test_accents_after_a_long_ascii_start_are_utf8(tmp_path):
    path = saved(tmp_path, ('{"text": "' + "plain " * 1000 + '"}\n') * 1500 + '{"text": "é"}\n')
    assert list(jsonl.read_jsonl(path))[-1][1] == "é"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "cut', "not valid JSON"),
        ('[{"text": "a"}]', "not a JSON object"),
        ('{"body": "a"}', 'no "text" among the fields body'),
        ('{"text": 5}', '"text" is not a string'),
        ('{"a":' * 100_000, "nested"),
        (json.dumps({"text": "a" * 600_000}), "longer than 550,000"),
    ],
    ids=lambda value: value[:12],
)
def test_a_malformed_line_is_numbered_and_leaves_no_output(tmp_path, monkeypatch, line, message):
    monkeypatch.setattr(spreadsheets, "MAX_LINE_CHARACTERS", 550_000)
    path = saved(tmp_path, '{"text": "fine"}\n\n' + line, "d.jsonl")
    with pytest.raises(InputError, match=f"d.jsonl, line 3: {message}"):
        import_documents([path], tmp_path / "documents", tmp_path / "counts", strict=True)
    assert list(tmp_path.iterdir()) == [path]


def test_config_yaml_holds_every_default():
    assert yaml.safe_load((ROOT / "config.yaml").read_text("utf-8")) == Settings().model_dump()


@pytest.mark.parametrize("date", ["20261101", "'20261101'", "2026-11-01", "2026/11/1"])
def test_settings_as_people_type_them(date):
    settings = load_settings(yaml.safe_load(f"languages: [EN, no]\ncorpora:\ncbow:\ndownload:\n  date: {date}"))
    assert (settings.languages, settings.corpora, settings.download.date) == (["en", "no"], {}, "20261101")
    assert load_settings({"languages": "de, fr"}).languages == ["de", "fr"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"cbow": {"epoch": 1}}, "cbow: unknown key epoch. Did you mean epochs?"),
        ({"cbow": {"epochs": 0}}, "cbow.epochs: .*greater than 0"),
        ({"download": {"date": "01/11/2026"}}, "year first"),
        ({"corpora": {"a": {"language": "en"}}}, "corpora.a: give either dump or documents"),
        ({"corpora": {"../a": {"language": "en", "dump": "x"}}}, "make the name of letters"),
        ({"corpora": {"a": {"language": "en", "dump": "missing.xml"}}}, "corpora.a.dump: missing.xml does not exist"),
        ({"svm": {"labelled": {"mine": "missing.jsonl"}}}, "labelled.mine: missing.jsonl does not exist"),
    ],
)
def test_bad_settings_say_what_to_do(config, message):
    with pytest.raises(InputError, match=message):
        find_corpora(load_settings(config))


def test_folders_are_read_in_order_without_hidden_files(tmp_path):
    for name in (
        "b.JSONL",
        "a.jsonl.gz",
        ".c.jsonl",
        "notes.png",
        "w-multistream2.xml-p5p9.bz2",
        "w-multistream-index2.txt-p5p9.bz2",
    ):
        saved(tmp_path, "x", name)
    local = {kind: {"language": "en", kind: str(tmp_path), "shards": 3} for kind in ("documents", "dump")}
    documents, dump = find_corpora(load_settings({"languages": [], "corpora": local})).values()
    assert [documents.files_of(part) for part in range(documents.parts)] == [
        [f"{tmp_path}/a.jsonl.gz"],
        [f"{tmp_path}/b.JSONL"],
        [f"{tmp_path}/w-multistream2.xml-p5p9.bz2"],
    ]
    assert (dump.indexes, dump.parts) == ([f"{tmp_path}/w-multistream-index2.txt-p5p9.bz2"], 3)
