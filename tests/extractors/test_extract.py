import dataclasses
import json
import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import abbrmine
from abbrmine.extractors.api import METHODS

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "data/cases.jsonl").read_text("utf-8").splitlines()]
PIECES = [
    *(
        "AB",
        "A.B.",
        "ABs",
        "EE. UU.",
        "Able",
        "baker",
        "of",
        "the",
        "l'",
        "2",
        "İ",
        "ß",
        "é",
        "\u0301",
        "東京",
        "大学",
        "東大",
        "𠮷",
        "🙂",
    ),
    *(
        " stands for ",
        ", or ",
        " kurz ",
        "略称：",
        "の略",
        "は",
        " = ",
        ": ",
        " – ",
        "-\n",
        "\xad",
        "\r\n",
        *'()[]（）"«» ,.;-\n\t',
        " ",
        " ",
        " (",
    ),
]


def pairs(text, **options):
    return [(found.short, found.long) for found in abbrmine.extract(text, **options)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_cases(case):
    text = case["text"] if case["format"] == "text" else abbrmine.strip_wikitext(case["text"], lang=case["lang"])
    expected = list(map(tuple, case["pairs"]))
    assert pairs(text, lang=case["lang"]) == expected
    assert pairs(text) == expected
    wrapped = "\n".join(textwrap.fill(line, 30, break_long_words=False) for line in text.split("\n"))
    assert pairs(wrapped, lang=case["lang"]) == expected


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "en",
            "GEF = Global Environment Facility; ODA = official development assistance.",
            "GEF=Global Environment Facility|ODA=official development assistance",
        ),
        ("en", "BMI, body mass index; HR, heart rate.", "BMI=body mass index|HR=heart rate"),
        (
            "en",
            "Glossary\nTCO\ttotal cost of ownership\nVAT\tvalue added tax\n",
            "TCO=total cost of ownership|VAT=value added tax",
        ),
        (
            "en",
            'It is filed with the Securities and Exchange Commission (the "SEC").',
            "SEC=Securities and Exchange Commission",
        ),
        ("en", "We drew a two-dimensional (2D) map.", "2D=two-dimensional"),
        ("en", "On maps, HWM stands for high water mark and is blue.", "HWM=high water mark"),
        ("en", "It is a community land trust, CLT for short.", "CLT=community land trust"),
        ("en", "The Federal Aviation Board met in May. Later the FAB ruled.", "FAB=Federal Aviation Board"),
        ("ja", "関西医療大学（かんさいいりょうだいがく、略称は関医大）は大阪にある。", "関医大=関西医療大学"),
        ("en", "RAM is short for random access memory.", "RAM=random access memory"),
        ("en", "The Coastal Rescue Service, often abbreviated as CRS, has boats.", "CRS=Coastal Rescue Service"),
        ("en", "They fitted a heat recov-\nery unit (HRU).", "HRU=heat recovery unit"),
        ("en", "They measured the signal-to-\nnoise ratio (SNR).", "SNR=signal-to-noise ratio"),
        ("en", "Two signs (heart rate, HR; blood pressure, BP) rose.", "HR=heart rate|BP=blood pressure"),
        ("de", "Die Europäische Zentralbank, kurz EZB, sitzt in Frankfurt.", "EZB=Europäische Zentralbank"),
        ("de", "Jedes Kraftfahrzeug (Kfz) braucht ein Schild.", "Kfz=Kraftfahrzeug"),
        ("de", "DWD steht für Deutscher Wetterdienst.", "DWD=Deutscher Wetterdienst"),
        ("fr", "La Banque des territoires ruraux (ci-après « BTR ») prête.", "BTR=Banque des territoires ruraux"),
        (
            "es",
            "Lo dijo la Agencia de Protección Ambiental (EPA, por sus siglas en inglés).",
            "EPA=Agencia de Protección Ambiental",
        ),
        ("es", "Sirvió en las Fuerzas Armadas (FF. AA.) de Chile.", "FF. AA.=Fuerzas Armadas"),
        ("ru", "Создан Фонд развития промышленности (далее — ФРП).", "ФРП=Фонд развития промышленности"),
        ("ja", "会社は日本経済団体連合会（以下「経団連」という）に入った。", "経団連=日本経済団体連合会"),
        ("ja", "NHKは日本放送協会の略である。", "NHK=日本放送協会"),
        ("pl", "Składki zbiera Zakład Ubezpieczeń Społecznych (ZUS) co miesiąc.", "ZUS=Zakład Ubezpieczeń Społecznych"),
        ("pt", "Os dados são do Instituto Nacional de Estatística (INE).", "INE=Instituto Nacional de Estatística"),
        ("el", "Το ανακοίνωσε η Ευρωπαϊκή Κεντρική Τράπεζα (ΕΚΤ) χθες.", "ΕΚΤ=Ευρωπαϊκή Κεντρική Τράπεζα"),
        ("en", "It was mixed with 2,4,6-tribromophenol (TBP) at once.", "TBP=2,4,6-tribromophenol"),
        ("en", "Levels of thromboxane B(2) (TXB(2)) fell.", "TXB(2)=thromboxane B(2)"),
        ("en", "It blocks vasopressin (VP) receptors (VPRs).", "VP=vasopressin|VPRs=vasopressin (VP) receptors"),
        ("en", "We measured carbonic anhydrase II (CA2) in blood.", "CA2=carbonic anhydrase II"),
        ("en", "We added substance P (Sub P) to the bath.", "Sub P=substance P"),
        ("en", "It binds the nerve growth factor (NGF on its own) well.", "NGF=nerve growth factor"),
        ("en", "The tags are these (N = noun, V = verb, P = preposition).", "N=noun|V=verb|P=preposition"),
        ("en", "It is named LAMP (for long arm motor protein) here.", "LAMP=long arm motor protein"),
        ("en", "We ran the optical character recognition module (OCR) twice.", "OCR=optical character recognition"),
        ("en", "We ran a hidden Markov model (HMM) twice.", "HMM=hidden Markov model"),
        ("en", "It lowers the total harmonic distortion THD at the output.", "THD=total harmonic distortion"),
        ("ru", "Изучен уровень интерлейкина-8 (IL-8) в крови.", "IL-8=интерлейкина-8"),
        ("fr", "Il cite la Banque centrale européenne (ECB, en anglais).", "ECB=Banque centrale européenne"),
        ("de", "Das rügte die Welthandelsorganisation (engl. WTO) im Mai.", "WTO=Welthandelsorganisation"),
        ("es", "Lo lanzó la Agencia Espacial Europea (ESA por sus siglas en inglés).", "ESA=Agencia Espacial Europea"),
        (
            "fr",
            "Il cite l'Agence européenne des médicaments (EMA, sigle anglais).",
            "EMA=Agence européenne des médicaments",
        ),
        (
            "en",
            "He led the People's Protection Units, known by the Kurdish initials YPG.",
            "YPG=People's Protection Units",
        ),
        ("de", "Die Stadtwerke Bad Nauheim (im Folgenden „SBN“) liefern Strom.", "SBN=Stadtwerke Bad Nauheim"),
        ("it", "PEC è l'acronimo di posta elettronica certificata.", "PEC=posta elettronica certificata"),
        ("de", "z. B. = zum Beispiel", "z. B.=zum Beispiel"),
        (
            "en",
            "Terms\nCPU   central processing unit\nHDD   hard disk drive\n",
            "CPU=central processing unit|HDD=hard disk drive",
        ),
        (
            "en",
            "GDP ...... gross domestic product\nVAT ...... value added tax",
            "GDP=gross domestic product|VAT=value added tax",
        ),
        (
            "en",
            "1. TCO: total cost of ownership\n2. NPV: net present value",
            "TCO=total cost of ownership|NPV=net present value",
        ),
        (
            "en",
            "- RPO: recovery point objective\n- RTO: recovery time objective",
            "RPO=recovery point objective|RTO=recovery time objective",
        ),
        ("en", "PREP=preposition, PRON=pronoun, NEG=negation", "PREP=preposition|PRON=pronoun|NEG=negation"),
        ("en", "NASA needs a satellite antenna.\nIt will buy one.", ""),
        ("en", "Two channels (English, BBC) were listed.", ""),
        ("en", "Senator Maria Keller (MDP) spoke first.", ""),
        ("en", "We compare this method and the MAT method.", ""),
        ("en", "The mutant of SHP-2 (SHP-2) was inactive.", ""),
        ("en", "The effect was clear (P < 0.05; n = 12), as E = mc2 and f(x) = ax + b imply (see Fig. 3).", ""),
        ("en", "METHODS: Ten patients came to Boston (USA) in May (Table 2).", ""),
        ("en", "Pay the rent (A) on time and by bank transfer (B).", ""),
        ("en", "Pick (a) apples, (b) bananas or (c) cherries [12].", ""),
        ("ja", "東京（とうきょう）は大きい。", ""),
    ],
)
def test_ways_of_defining(lang, text, expected):
    assert "|".join(map("=".join, pairs(text, lang=lang))) == expected


@pytest.mark.parametrize("method", METHODS)
@given(
    st.lists(st.sampled_from(PIECES) | st.characters(), max_size=30).map("".join),
    st.sampled_from([None, "en", "ja", "xx"]),
)
def test_spans_slice_any_text(method, noise, lang):
    text = f"{noise}Able Baker (AB){noise}"
    for found in abbrmine.extract(text, lang=lang, method=method):
        for form, span in ((found.short, found.short_span), (found.long, found.long_span)):
            assert form
            assert re.sub(r"[\s\xad‐-]", "", text[slice(*span)]) == re.sub(r"[\s\xad‐-]", "", form)
        assert 0 < found.score <= 1


@pytest.mark.parametrize("method", METHODS)
def test_every_method_gives_frozen_definitions_with_offsets(method):
    [found] = abbrmine.extract("🙂 We use a hidden Markov model (HMM) here.", method=method)
    assert dataclasses.astuple(found)[:4] == ("HMM", "hidden Markov model", (32, 35), (11, 30))
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.score = 0


def test_misuse_is_explained(tmp_path):
    with pytest.raises(ValueError, match="use one of extended, svm"):
        abbrmine.extract("", method="best")
    with pytest.raises(TypeError, match="decode it first"):
        abbrmine.extract(b"")
    with pytest.raises(abbrmine.InputError, match="abbrmine train"):
        abbrmine.extract("", method="svm", model=tmp_path / "missing.json")
