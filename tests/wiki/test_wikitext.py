import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from abbrmine import strip_wikitext
from abbrmine.extractors.schwartz_hearst import schwartz_hearst

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "data/cases.jsonl").read_text("utf-8").splitlines()]
MARKUP = [
    *(
        "{{",
        "}}",
        "{{{",
        "}}}",
        "[[",
        "]]",
        "[",
        "]",
        "|",
        "=",
        "''",
        "'''",
        "{{lang|fr|",
        "{{nihongo|",
        "[[File:a|thumb|",
    ),
    *("<ref>", "</ref>", "<ref/>", "<nowiki>", "</nowiki>", "<!--", "-->", "<b>", "<br>", "<gallery>", "</gallery>"),
    *(
        "\n",
        "\n{|",
        "\n|}",
        "\n|-",
        "\n|",
        "||",
        "\n*",
        "\n:",
        "\n==",
        "&amp;",
        "&#0;",
        "&#xD800;",
        "(",
        ")",
        "word",
        "\r",
        "\t",
        " ",
    ),
]


@pytest.mark.parametrize(
    "case", [case for case in CASES if case["format"] == "wikitext"], ids=lambda case: case["kind"]
)
def test_definitions_survive_stripping(case):
    text = strip_wikitext(case["text"], lang=case["lang"])
    assert [[found.short, found.long] for found in schwartz_hearst(text)] == case["pairs"]


@pytest.mark.parametrize(
    ("lang", "wikitext", "text"),
    [
        ("en", "[[a|b]]s and [[c]] [[Star Trek: Voyager]] [[:Category:X]]", "bs and c Star Trek: Voyager Category:X"),
        ("en", "a[[Category:X|key]] [[de:Seite]] b [[wikt:word|word]]", "a b word"),
        ("en", "[[File:a.png|thumb|left|200px|alt=no|A [[b|cap]] [https://example.org c]]]Text", "A cap c\nText"),
        ("en", "<gallery>\na.png|One {{nowrap|two}}\nb.png\n</gallery>", "One two"),
        ("en", "{{about|x|[[y]]}}\n:''For other uses, see [[Z (disambiguation)]].''\nText", "Text"),
        ("en", "== Head ==\none\ntwo\n\nthree\n* a\n* b\nfour", "Head\none two\nthree\na\nb\nfour"),
        ("en", '{| class="x"\n|+ Cap\n! h1 !! h2\n|-\n| style="a" | c1 || c2 |||| c4\n|}\nend', "Cap\nh1\nh2\nc1\nc2\nc4\nend"),
        ("en", '{|\n| align="left" |{{flag|X}}|| b\n{|\n| in\n|}\n| valign="top" | out\n|}', "b\nin\nout"),
        ("en", "X ({{IPA|x}}; born 1950, {{audio|x}}) Y ({{IPA|y}}) z", "X (born 1950) Y z"),
        ("en", "{{abbr|UN|United Nations}} {{transl|ar|ALA|word}} {{ill|A|fr|B|lt=C}}", "UN word C"),
        ("en", "{{nihongo|Tokyo|東京|Tōkyō}} {{nihongo||侍|samurai}}", "Tokyo (東京, Tōkyō) samurai (侍)"),
        ("en", "{{langx|de|Bund}} {{lang-fr|[[a|Union]]}} {{Template:Nowrap|1=a=b}}", "German: Bund French: Union a=b"),
        ("en", "{{nowrap|{{lang|fr|[[x|a]] {{!}} b}}}} {{formatnum:12}}", "a | b 12"),
        ("en", "<nowiki>[[a]] ''b''</nowiki> &lt;b&gt; &amp;amp; AT&T &copy=1", "[[a]] ''b'' <b> &amp; AT&T &copy=1"),
        ("en", "a<REF name=x>{{cite|}}</REF>b<ref name=y />c<math>{{</math>d __NOTOC__ 1 < 2", "abcd 1 < 2"),
        ("en", "{{Infobox|a=<!-- }} -->b}}kept <ref>unclosed {{open [[too", "kept unclosed open too"),
        ("en", "a {{nowrap|{{nowrap|{{small|b<i>}}}}}}}} c {{{{{{x<i>}}}} d}}   e     f", "a b c e f"),
        ("de", "({{enS|World Bank}}) {{Siehe auch|X}}{{Weblinks}} [[Datei:a.jpg|mini|hochkant|Bild]]", "(englisch World Bank)\nBild"),
        ("fr", "{{langue|en|texte=World Bank}}, {{Lien|fr=Banque|trad=Bank}} l'''Union'' et l''''ONU'''", "World Bank, Banque l'Union et l'ONU"),
        ("it", "{{en}} ({{inglese}} ''World Bank'') [[Categoria:X]]", "(in inglese World Bank)"),
        ("es", "[[Archivo:a.png|20px]]{{lang-en|World Bank}}", "en inglés: World Bank"),
        ("ru", "({{lang-en|World Bank}}) {{нп5|Банк|Банка|en|Bank}} [[К:X]]", "(англ. World Bank) Банка"),
        ("ja", "{{読み仮名|東京大学|とうきょうだいがく}}{{仮リンク|銀行|en|Bank}}{{lang-en-short|Bank}}{{en|X}}", "東京大学（とうきょうだいがく）銀行英: BankX"),
        ("ja", "＃転送 [[東京]]", ""),
        ("xx", "{{lang|fr|Union}} [[File:a.png]] [[b]]", "Union b"),
        ("DE-ch", "{{enS|Bank}}", "englisch Bank"),
    ],
)  # fmt: skip
def test_visible_text(lang, wikitext, text):
    assert strip_wikitext(wikitext, lang=lang) == text


@pytest.mark.parametrize(
    ("lang", "frame", "options"),
    [
        ("en", "enframed", "sup|page 3|upright 1.5"),
        ("en", "thumb=b.png", "text-top"),
        ("de", "mini", "mitte|oben|text-unten|hochkant 1,5|seite_2"),
        ("fr", "encadre", "haut|ligne-de-base|non_encadré|redresse_2"),
        ("it", "originale", "metà|sopra|testo-sotto|pagina_4"),
        ("es", "enmarcada", "dcha|izda|arriba|ninguna|página_4"),
        ("ru", "мини", "сверху|посередине|сверхусправа 1.2|200пкс"),
        ("ja", "代替画像=b.png", "上端|無し|ボーダー|ページ 2"),
    ],
)
def test_an_option_in_last_place_is_no_caption(lang, frame, options):
    assert strip_wikitext(f"[[File:a.png|{frame}|page 3 of it|{options}]]", lang=lang) == "page 3 of it"


@pytest.mark.parametrize(
    ("lang", "switches"),
    [
        ("en", "__notoc__ __NoEditSection__ __INDEX__"),
        ("de", "__kein_Inhaltsverzeichnis__ __BEGRIFFSKLÄRUNG__"),
        ("fr", "__sommaire__ __HOMONYMIE__"),
        ("it", "__NOINDICE__"),
        ("es", "__NOCC___ __sin_galería__"),
        ("ru", "__Без_оглавления__ __БЕЗ_ССЫЛКИ_НА_НОВЫЙ_РАЗДЕЛ__"),
        ("ja", "＿＿目次＿＿ __曖昧さ回避__"),
    ],
)
def test_behaviour_switches_show_nothing(lang, switches):
    assert strip_wikitext(f"a {switches} __index__", lang=lang) == "a __index__"


@pytest.mark.parametrize(
    "opener", ["{{nowrap|", "{{nihongo||", "[[File:a|thumb|", "[[a|", "<ref>", "<span>", "<gallery>"]
)
def test_deep_nesting_neither_recurses_nor_swells(opener):
    closer = {"{": "}}", "[": "]]", "<": opener.replace("<", "</")}[opener[0]]
    wikitext = f"before {opener * 20_000}x{closer * 20_000}\n\nafter"
    text = strip_wikitext(wikitext, lang="en")
    assert text.startswith("before")
    assert text.endswith("after")
    assert len(text) < len(wikitext)


@given(st.lists(st.sampled_from(MARKUP), max_size=40).map("".join))
def test_any_markup_leaves_the_prose_before_it(noise):
    text = strip_wikitext(f"Kept text.\n\n{noise}", lang="en")
    assert text.startswith("Kept text.")
    assert "\r" not in text.encode().decode()


@given(st.lists(st.text(st.characters(categories=["L", "Nd"]), min_size=1), min_size=1).map(" ".join))
def test_plain_prose_is_unchanged(prose):
    assert strip_wikitext(prose, lang="en") == prose
