"""Small synthetic wikis, each in its own language's markup, whose right answers are known."""

import bz2
import gzip
import random
from dataclasses import dataclass, field
from xml.sax.saxutils import escape, quoteattr

LATIN = [c + v + e for c in "bcdfglmnprstv" for v in "aeio" for e in ("ndor", "lita", "rmen")]
CYRILLIC = [c + v + e for c in "бвгдклмнпрстф" for v in "аеио" for e in ("ндор", "лита", "рмен")]
KANJI = "東京 中央 国際 経済 産業 電気 鉄道 銀行 放送 医療 農業 技術 研究 自然 情報 教育 文化 交通 水道 航空".split()  # noqa: SIM905

# redirect, disambiguation template, title suffix, "see also", hatnote, inline template, file and category namespaces
MARKUP = {
    "en": ("#REDIRECT", "disambiguation", "disambiguation", "See also", "about", "lang|fr", "File", "Category"),
    "de": ("#WEITERLEITUNG", "Begriffsklärung", "Begriffsklärung", "Siehe auch", "Begriffsklärungshinweis", "enS", "Datei", "Kategorie"),
    "fr": ("#REDIRECTION", "Sigle", "homonymie", "Voir aussi", "Voir homonymes", "langue|en", "Fichier", "Catégorie"),
    "it": ("#RINVIA", "Disambigua", "disambigua", "Voci correlate", "Nota disambigua", "lang|en", "Immagine", "Categoria"),
    "es": ("#REDIRECCIÓN", "desambiguación", "desambiguación", "Véase también", "otros usos", "lang|en", "Archivo", "Categoría"),
    "ru": ("#перенаправление", "Неоднозначность", "значения", "См. также", "Значения", "нп5", "Файл", "Категория"),
    "ja": ("＃転送", "Aimai", "曖昧さ回避", "関連項目", "Otheruses", "仮リンク", "ファイル", "カテゴリ"),
}  # fmt: skip
HEADER = (
    '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">\n<siteinfo><sitename>Test</sitename></siteinfo>\n'
)
FOOTER = "</mediawiki>\n"


def page_xml(number, title, text, redirect=None, namespace=0):
    target = f"<redirect title={quoteattr(redirect)} />" if redirect else ""
    revision = f"<revision><id>9</id><model>wikitext</model><text>{escape(text)}</text></revision>"
    return f"<page><title>{escape(title)}</title><ns>{namespace}</ns><id>{number}</id>{target}{revision}</page>\n"


@dataclass
class Wiki:
    pages: list = field(default_factory=list)  # (title, wikitext, redirect)
    gold: set = field(default_factory=set)  # (short, long, source)
    disambiguation_ids: list = field(default_factory=list)
    secrets: set = field(default_factory=set)  # expansions that stand only where the corpus must not look

    def page_xmls(self):
        return [page_xml(number, *page) for number, page in enumerate(self.pages, 1)]

    def xml(self):
        return (HEADER + "".join(self.page_xmls()) + FOOTER).encode()

    def multistream(self, rows=slice(None), per_stream=10):
        """The compressed dump and its compressed index."""
        pages = list(enumerate(self.page_xmls(), 1))[rows]
        dump, index = bz2.compress(HEADER.encode()), ""
        for start in range(0, len(pages), per_stream):
            group = pages[start : start + per_stream]
            index += "".join(f"{len(dump)}:{number}:{self.pages[number - 1][0]}\n" for number, _ in group)
            dump += bz2.compress("".join(xml for _, xml in group).encode())
        return dump + bz2.compress(FOOTER.encode()), bz2.compress(index.encode())

    def page_props(self):
        rows = ",".join(f"({number},'disambiguation','',NULL)" for number in self.disambiguation_ids)
        return gzip.compress(f"INSERT INTO `page_props` VALUES (1,'wikibase_item','Q1',NULL),{rows};\n".encode())


def make_wiki(language, terms=45):
    generator = random.Random(language)
    redirect, template, suffix, see_also, hatnote, inline, file, category = MARKUP[language]
    words = {"ru": CYRILLIC, "ja": KANJI}.get(language, LATIN)
    space, opening, closing, stop = ("", "（", "）", "。") if language == "ja" else (" ", " (", ")", ". ")

    def expansion(initials):
        if language == "ja":
            return "".join(next(word for word in words if word[0] == each) for each in initials)
        return " ".join(generator.choice([word for word in words if word[0] == each]).title() for each in initials)

    def wrong_expansion(initials):
        if language == "ja":
            return expansion(initials[:2]) + generator.choice(words) + expansion(initials[2])
        return expansion(initials)

    def prose(size):
        return (space or "の").join(generator.choices(words, k=size)) + stop

    shorts = set()
    while len(shorts) < terms:
        shorts.add("".join(generator.sample(sorted({word[0] for word in words}), 3)))
    wiki = Wiki()
    for number, initials in enumerate(sorted(shorts)):
        short, long = initials.upper(), expansion(initials)
        wrong, secret = wrong_expansion(initials), wrong_expansion(initials) + space + "Ω"
        wiki.secrets.add(secret)
        text = (
            f"{{{{{hatnote}|{secret}{opening}{short}{closing}}}}}\n[[{file}:{secret}.png|20px]]\n"
            f"{{{{{inline}|'''{long}'''}}}}{opening}{short}{closing}{stop}{prose(30)}<ref>{secret}</ref>\n"
            f"== {prose(1)} ==\n{prose(20)}{wrong}{stop}{prose(8)}[[{secret}|{generator.choice(words)}]]{stop}{short}{stop}\n"
            f"[[{category}:{secret}]]"
        )
        wiki.pages.append((long, text, None))
        if number % 2:
            wiki.pages.append((short, f"{redirect} [[{long}]]", long))
            wiki.gold.add((short, long, "redirects"))
        else:
            listing = f"* [[{long} (1)|{long}]]\n== {see_also} ==\n* [[{secret}]]{opening}{short}{closing}\n{{{{{template}}}}}"
            wiki.pages.append((f"{short} ({suffix})" if number % 4 else short, listing, None))
            wiki.disambiguation_ids.append(len(wiki.pages))
            wiki.gold.add((short, long, "disambiguation"))
    return wiki
