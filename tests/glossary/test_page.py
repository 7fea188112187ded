import json
import os
import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.dictionaries import entry, quote, write_dictionary

from abbrmine.glossary import page as page_module
from abbrmine.glossary.page import write_page

MARKUP = "</script><script>document.title='run'</script><img src=x onerror=\"document.title='run'\"><!--<script>{{ 7 }}"
ENTRIES = [
    entry("PCB", "printed circuit board", 0.95, documents=1),
    entry("PC", "personal computer", 0.9, documents=30, variants=["Personal Computers"], evidence=[quote("😀𠮷 personal computer 😀 (PC).", "PC", "personal computer", document="a.pdf", page=12), quote("A PC again.", "PC")]),
    entry("ÉU", "États-Unis", 0.8, evidence=[quote("Les États-Unis.", None, "États-Unis") | {"short_start": 3, "short_end": 5}]),
    entry("ЖКХ", "жилищное хозяйство", 0.7, documents=0, evidence=[]),
    entry("国連", "国連総会", 0.6),
    entry("<b>", MARKUP, 0.5, variants=[MARKUP + "2"], evidence=[quote(MARKUP, "<img", "<script>", document=MARKUP)]),
    entry("PC", "police constable", 0.3),
    entry("__proto__", "constructor " + "x" * 200, 0.2),
]  # fmt: skip


def build(folder, entries, undefined=(), title="Reports"):
    write_dictionary(folder, entries, undefined)
    write_page(folder / "dictionary.parquet", folder / "undefined.parquet", folder / "glossary.html", title=title)
    return folder / "glossary.html"


def data(path, kind):
    blocks = re.findall(rf'class="{kind}">([^<]*)</script>', path.read_text("utf-8"))
    return [row for block in blocks for row in json.loads(block)]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["</script>", "<!--", "\\", "\\u003c", '"', "\0", "\r", "&lt;"]) | st.text(max_size=2)).map("".join))  # fmt: skip
def test_any_text_is_embedded_whole(tmp_path_factory, text):
    path = build(tmp_path_factory.getbasetemp() / "embedded", [entry(text, text)])
    assert [row[:2] for row in data(path, "entries")] == [[text, text]]


def test_past_the_limits_the_page_keeps_the_best_and_says_so(tmp_path, monkeypatch):
    assert "This page holds" not in build(tmp_path, ENTRIES, ["A", "B"]).read_text("utf-8")
    monkeypatch.setattr(page_module, "MAX_ENTRIES", 2)
    monkeypatch.setattr(page_module, "MAX_UNDEFINED", 1)
    path = build(tmp_path, ENTRIES, ["A", "B"])
    assert [row[0] for row in data(path, "entries") + data(path, "undefined")] == ["PCB", "PC", "A"]
    assert re.search(r"the best 2 of 8 entries.*the first 1 of\s+2 undefined", path.read_text("utf-8"), re.DOTALL)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return build(tmp_path_factory.mktemp("page"), ENTRIES, ["CFO", "PCI", MARKUP], title=MARKUP)


@pytest.fixture
def tab(browser, sample):
    """The sample page. No test may cause an error, a breach of the policy or a request for another file."""
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
    page.goto(sample.as_uri())
    yield page
    page.close()
    assert faults == []


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def search(tab, typed):
    tab.fill("#search", typed)
    return texts(tab, "h2")


@pytest.mark.tools
def test_searching_and_what_an_entry_shows(tab, sample):
    expected = {"pc": ["PC", "PCB"], "P.C.s": ["PC"], "ＰＣＢ": ["PCB"], "etats unis": ["ÉU"], "жкх": ["ЖКХ"], "総会": ["国連"], "computers": ["PC"], "board printed": ["PCB"], ".*": [], "__proto__": ["__proto__"]}  # fmt: skip
    assert {typed: search(tab, typed) for typed in expected} == expected
    search(tab, "police")
    assert texts(tab, ".expansion") == ["personal computer", "police constable"]
    assert texts(tab, ".figures")[0] == "confidence 0.90 · 30 documents"
    assert texts(tab, ".variants") == ["Also written: Personal Computers"]
    assert texts(tab, "figcaption")[:2] == ["Source: a.pdf, page 12", "Source: report.txt"]
    assert texts(tab, "mark")[:3] == ["personal computer", "PC", "PC"]
    search(tab, "ÉU")
    assert (texts(tab, "blockquote"), texts(tab, "mark")) == (["Les États-Unis."], ["États-Unis"])
    search(tab, "国連")
    assert (texts(tab, "mark.short"), texts(tab, "mark.long")) == (["国連"], ["総会"])
    tab.goto(sample.as_uri() + "#ЖКХ")
    tab.get_by_text("added by a reviewer").wait_for()


@pytest.mark.tools
def test_the_lists_the_filter_and_the_orders(tab):
    assert texts(tab, "#views span") == ["7", "1", "3"]
    tab.select_option("#order", "used")
    assert texts(tab, "h2")[0] == "PC"
    tab.select_option("#order", "alphabet")
    assert texts(tab, "h2")[2:] == ["ÉU", "PC", "PCB", "ЖКХ", "国連"]
    tab.check("[value=conflicting]")
    assert texts(tab, "h2") == ["PC"]
    tab.fill("#confidence", "0.8")
    assert (texts(tab, "h2"), texts(tab, "#views span")) == ([], ["3", "0", "3"])
    tab.check("[value=defined]")
    assert search(tab, "CFO") == []
    assert "list of undefined short forms has 1" in tab.inner_text("#status")
    tab.check("[value=undefined]")
    assert (texts(tab, ".figures"), texts(tab, "mark")) == (["Used 7 times in 3 documents"], ["CFO"])


@pytest.mark.tools
def test_markup_stays_text_and_nothing_overflows_a_phone(tab):
    tab.set_viewport_size({"width": 320, "height": 600})
    for view in ("undefined", "defined"):
        tab.check(f"[value={view}]")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 320
        assert tab.locator("img, b").count() == 0
    assert search(tab, "<b>") == ["<b>"]
    assert texts(tab, "h1, .expansion, blockquote, figcaption bdi") == [MARKUP] * 4
    assert tab.title() == f"{MARKUP} · Glossary"


@pytest.mark.tools
def test_the_keyboard_alone(tab):
    def press(*keys):
        for key in keys:
            tab.keyboard.press(key)
        return tab.evaluate("document.activeElement.ariaLabel ?? document.activeElement.value")

    assert press("/", "p", "c", "ArrowDown") == "PC"
    assert not tab.get_by_text("again.").is_visible()
    press("Enter")
    assert tab.get_by_text("again.").is_visible()
    assert press("ArrowDown", "ArrowDown") == "PCB"
    assert press("ArrowUp", "ArrowUp", "Tab", "ArrowRight") == "conflicting"
    assert press("Tab", "End") == "1"
    assert press("Escape").startswith("Search")
    assert tab.input_value("#search") == ""


@pytest.mark.tools
def test_fifty_thousand_entries_and_none(tab, tmp_path):
    entries = [entry(f"S{number}" if number > 9 else "MANY", f"form {number}", evidence=[]) for number in range(50_000)]
    tab.goto(build(tmp_path, entries).as_uri())
    assert "49,991 short forms" in tab.inner_text("#status")
    tab.click("#more")
    assert (tab.locator("article").count(), texts(tab, ":focus h2")) == (100, ["S59"])
    assert search(tab, "form 49999") == ["S49999"]
    search(tab, "MANY")
    tab.get_by_text("6 more expansions").click()
    tab.get_by_text("form 9").wait_for()
    assert texts(tab, ".expansion") == [f"form {number}" for number in range(10)]
    tab.goto(build(tmp_path / "none", []).as_uri())
    assert tab.inner_text("#status") == "No short form is defined in the documents."
    assert not tab.is_visible("[value=undefined]")


@pytest.mark.tools
def test_shares_order_the_meanings_and_a_suggestion_is_marked(tab, tmp_path):
    entries = [entry("VM", "virtual memory", 0.9, share=0.1), entry("VM", "virtual machine", 0.8, share=0.3)]
    entries += [entry("IMF", "International Monetary Fund", share=0.5), entry("IMF", "国際通貨基金", share=0.5)]
    write_dictionary(tmp_path, entries, ["VM"], {"VM": "<b>voice mail</b>"})
    write_page(
        tmp_path / "dictionary.parquet", tmp_path / "undefined.parquet", tmp_path / "shares.html", title="Shares"
    )
    tab.goto((tmp_path / "shares.html").as_uri() + "#VM")
    assert tab.locator(".expansion").all_inner_texts() == ["virtual machine", "virtual memory"]
    assert "share 30%" in tab.inner_text(".figures")
    assert tab.inner_text(".suggestion") == "Suggestion: <b>voice mail</b> (from the general dictionary)"
    tab.fill("#search", "")
    assert tab.inner_text("#count-conflicting") == "1"  # a translation is no conflict
