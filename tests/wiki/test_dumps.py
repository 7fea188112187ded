import bz2
import gzip
import lzma
from collections import Counter

import pytest
from support.wikis import FOOTER, HEADER, MARKUP, make_wiki, page_xml
from support.workflow import rows

from abbrmine.errors import InputError
from abbrmine.gold.build import build_gold, read_raw_pairs
from abbrmine.wiki.dump import Page
from abbrmine.wiki.names import dump_order
from abbrmine.wiki.page_props import disambiguation_ids
from abbrmine.wiki.parse import parse_dump, parse_page
from abbrmine.wiki.pieces import plan_dump


def parse(folder, data, *, name="dump.xml", language="en", index=None, page_props=None, parts=1):
    """Return the documents and the gold."""
    given = {name: data, "index.bz2": index, "page_props.sql.gz": page_props}
    dump, index, page_props = (folder / each if content is not None else None for each, content in given.items())
    for path in filter(None, (dump, index, page_props)):
        path.write_bytes(given[path.name])
    plan_dump([(dump, index)], page_props, folder / "plan", parts=parts)
    for part in range(parts):
        outputs = (folder / f"{kind}{part}" for kind in ("documents", "pairs", "counts"))
        parse_dump(folder / "plan", *outputs, part=part, language=language)
    raw = read_raw_pairs([folder / f"pairs{part}" for part in range(parts)], ["redirects", "disambiguation"])
    build_gold(raw, folder / "gold", folder / "filtered")
    documents = [row for part in range(parts) for row in rows(folder / f"documents{part}")]
    return documents, {tuple(row.values()) for row in rows(folder / "gold")}


def pairs_of(title, wikitext, redirect=None, language="en"):
    tally = Counter()
    source, pairs, _ = parse_page(Page(1, title, 0, redirect, "wikitext", wikitext, ()), language, None, tally)
    return source, list(pairs), +tally


@pytest.mark.parametrize("language", MARKUP)
def test_gold_comes_from_each_languages_markup_and_stays_out_of_the_text(tmp_path, language):
    wiki = make_wiki(language)
    documents, gold = parse(tmp_path, wiki.xml(), language=language)
    assert gold == wiki.gold
    assert {document["id"] for document in documents} == {long for _, long, _ in wiki.gold}
    assert not any("Ω" in document["text"] for document in documents)


@pytest.mark.parametrize(("suffix", "compress"), [("bz2", bz2.compress), ("gz", gzip.compress), ("xz", lzma.compress)])
def test_compression_changes_nothing(tmp_path, suffix, compress):
    xml = make_wiki("en").xml()
    assert parse(tmp_path, compress(xml), name=f"dump.xml.{suffix}") == parse(tmp_path, xml)


@pytest.mark.parametrize("parts", [1, 2, 5, 30])
def test_byte_ranges_cover_a_multistream_dump_once(tmp_path, parts):
    wiki = make_wiki("en")
    dump, index = wiki.multistream()
    dump += bz2.compress(b"")  # Wikimedia's tool leaves an empty stream after the closing tag
    whole = parse(tmp_path, wiki.xml())
    assert parse(tmp_path, dump, name="dump.xml.bz2", index=index, parts=parts) == whole
    assert (len(rows(tmp_path / "documents0")) < len(whole[0])) == (parts > 1)


def test_pages_that_an_index_leaves_out_are_read_once(tmp_path, caplog):
    wiki = make_wiki("en")
    dump, index = wiki.multistream()
    index = bz2.compress(b"".join(bz2.decompress(index).splitlines(keepends=True)[10:]))
    assert parse(tmp_path, dump, name="dump.xml.bz2", index=index, parts=3) == parse(tmp_path, wiki.xml())
    assert "one job reads all of it" in caplog.text


def test_another_dumps_index_is_refused(tmp_path):
    with pytest.raises(InputError, match="index is another dump's"):
        parse(tmp_path, make_wiki("en").multistream()[0], name="d.bz2", index=make_wiki("de").multistream()[1], parts=3)


def test_old_schemas_and_unknown_elements(tmp_path):
    xml = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.4/"><novelty><page/></novelty>
      <siteinfo><namespaces><namespace key="0"/><namespace key="1">Talk</namespace><odd/>
        <namespace key="14">Luokka</namespace></namespaces></siteinfo>
      <page><title>Talk:A</title><id>1</id><revision><text>chat</text></revision></page>
      <page><title>A: B</title><id>2</id><extra>1</extra><revision><text>old</text></revision>
        <revision><new><text>no</text></new><text>new[[Luokka:X]]</text></revision><upload/></page>
      <page><title>NSF</title><id>3</id><redirect/><revision><text>#redirect[[new_Science Fund]]</text></revision></page>
      <page><title>Gone</title><id>4</id><revision><text deleted="deleted"/></revision></page>
      <page><title>A.css</title><id>5</id><revision><model>css</model><text>p {}</text></revision></page>
    </mediawiki>"""
    documents, gold = parse(tmp_path, xml.encode(), language="fi")
    assert documents == [{"id": "A: B", "text": "new"}]
    assert gold == {("NSF", "new Science Fund", "redirects")}


def test_a_long_page_is_read_whole_across_comments(tmp_path):
    words = "a" * 10_000_001  # over libxml2's default limit
    xml = HEADER + page_xml(1, "A", f"{words} MARK end") + FOOTER
    documents, _ = parse(tmp_path, xml.replace("MARK", "<!-- c -->b<?c d?>").encode())
    assert documents[0]["text"].removeprefix(words) == " b end"


def test_a_dump_cannot_include_another_file(tmp_path):
    (tmp_path / "other").write_text("private")
    entity = f'<!DOCTYPE mediawiki [<!ENTITY other SYSTEM "{tmp_path / "other"}">]>'
    xml = f"{entity}<mediawiki>{page_xml(1, 'A', 'MARK').replace('MARK', '&other;')}</mediawiki>"
    with pytest.raises(InputError, match="not a MediaWiki XML dump"):
        parse(tmp_path, xml.encode())


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("cut.xml", make_wiki("en").xml()[:-300], "truncated"),
        ("cut.xml.bz2", bz2.compress(make_wiki("en").xml())[:-300], "truncated"),
        ("cut.xml.gz", gzip.compress(make_wiki("en").xml())[:-300], "truncated"),
        ("cut.xml.xz", lzma.compress(make_wiki("en").xml())[:-300], "truncated"),
        ("empty.xml", b"", "truncated"),
        ("error.xml.bz2", b"<html>404</html>", "damaged"),
        ("joined.xml", make_wiki("en").xml() * 2, "more follows </mediawiki>"),
        ("page.xml", b"<html></html>", "not a MediaWiki dump"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_dump_is_named_and_leaves_no_output(tmp_path, name, data, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        parse(tmp_path, data, name=name)
    assert {path.name for path in tmp_path.iterdir()} == {name, "plan"}


def test_page_properties_overrule_templates(tmp_path):
    pages = page_xml(7, "ABC", "* [[Able Baker Charlie]]\n{{unknown}}") + page_xml(8, "DEF", "Text {{disambig}}")
    properties = gzip.compress(b"INSERT INTO `page_props` VALUES\n(7,'disambiguation','',NULL);")
    documents, gold = parse(tmp_path, (HEADER + pages + FOOTER).encode(), page_props=properties)
    assert gold == {("ABC", "Able Baker Charlie", "disambiguation")}
    assert [document["id"] for document in documents] == ["DEF"]


@pytest.mark.parametrize("separator", [b",", b",\n"])
def test_both_sql_layouts(tmp_path, separator):
    odd = [b"(1,'defaultsort','\xff(2,\\'disambiguation\\',',NULL)"]
    marked = [b"(%d,'disambiguation','',NULL)" % number for number in range(3, 200_000)]  # spans several reads
    (tmp_path / "p.sql").write_bytes(b"INSERT INTO `page_props` VALUES " + separator.join(odd + marked) + b";\n")
    assert disambiguation_ids(tmp_path / "p.sql") == list(range(3, 200_000))


def test_page_properties_that_mark_nothing_are_pointed_out(tmp_path, caplog):
    (tmp_path / "p.sql").write_text("INSERT INTO `page_props` VALUES (1,'defaultsort','A',NULL);")
    assert disambiguation_ids(tmp_path / "p.sql") == []
    assert "p.sql marks no disambiguation page" in caplog.text


def test_a_disambiguation_page():
    wikitext = """{{wiktionary|URL}}[[File:a.png]]
A '''URL''' is a [[Uniform Resource Locator]] on the [[Web]].
It may also [[mean]]:
* [[Unrestricted line officer (navy)|An officer]], in the [[Navy]]
** ''[[United_Rail League]]''
* Nothing linked
* [[Radio#Universal licence]]
* [[wikt:url]]
== See also ==
=== More ===
* [[Earl]]
== Music ==
* {{annotated link|Under Red Lights}}
{{disambiguation}}"""
    longs = ["Uniform Resource Locator", "Unrestricted line officer", "United Rail League", "Under Red Lights"]
    reasons = ("item without a link", "link to a section", "link to another namespace")
    excluded = {f"excluded: disambiguation {reason}": 1 for reason in reasons} | {"excluded: see also": 1}
    assert pairs_of("URL (disambiguation)", wikitext) == ("disambiguation", [("URL", long) for long in longs], excluded)


@pytest.mark.parametrize(
    ("language", "template"),
    [("en", "Italic disambiguation"), ("en", "Disambiguation needed"), ("fr", "Voir homonymes"), ("ru", "Значения")],
)
def test_look_alike_templates_mark_nothing(language, template):
    assert pairs_of("A", f"Text {{{{{template}}}}}<!-- {{{{disambig}}}} -->", language=language)[0] == "links"


@pytest.mark.parametrize(
    ("language", "switch"),
    [
        ("ru", "DISAMBIG"),
        ("de", "BEGRIFFSKLÄRUNG"),
        ("fr", "HOMONYMIE"),
        ("es", "DISAMBIGUACIÓN"),
        ("ja", "曖昧さ回避"),
    ],
)
def test_a_switch_marks_a_disambiguation_page_unless_it_is_quoted(language, switch):
    assert pairs_of("A", f"Text __{switch}__", language=language)[0] == "disambiguation"
    assert pairs_of("A", f"<nowiki>__{switch}__</nowiki><!-- __{switch}__ -->", language=language)[0] == "links"


def test_a_section_redirect_is_dropped_even_in_an_unknown_language():
    assert pairs_of("ABC", "#OHJAUS [[A Big Company#Part]]", "A Big Company", "fi")[1:] == (
        [],
        {"excluded: redirect to a section": 1},
    )


def test_links_are_a_source():
    wikitext = "[[European Union|EU]] [[Compact disc (music)|''CD'']]s [[Dog|dogs]] [[European Union|EU]]"
    assert pairs_of("A", wikitext)[:2] == ("links", [("EU", "European Union"), ("CD", "Compact disc")])


def test_parts_sort_by_page_id_and_never_join_the_whole(tmp_path):
    parts = [tmp_path / f"enwiki-2026-03-01-p{first}p{first + 5}.xml.bz2" for first in (9, 100)]
    assert dump_order(parts[::-1]) == parts
    with pytest.raises(InputError, match="more than one dump"):
        dump_order([*parts, tmp_path / "enwiki-20260301-pages-articles.xml.bz2"])
