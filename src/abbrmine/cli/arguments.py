"""The command line's options and help."""

import argparse
from functools import partial
from pathlib import Path
from typing import NoReturn

from abbrmine import __version__
from abbrmine.cli.export import FORMATS as EXPORT_FORMATS
from abbrmine.cli.export import SOLR_MIN_SHARE
from abbrmine.cli.extract import FORMATS as EXTRACT_FORMATS
from abbrmine.cli.lookup import LOOKUP_FORMATS
from abbrmine.extractors.api import METHODS
from abbrmine.miner import MIN_SCORE
from abbrmine.terminal import harmless

_EXAMPLES = """examples:
  abbrmine mine reports/ --out glossary/                        a glossary of a folder of documents
  abbrmine mine news.csv --text-column body --out glossary/     or of one column of a table
  abbrmine lookup glossary/ NATO                                its meanings, with evidence
  abbrmine export glossary/ --format solr > synonyms.txt        for a search engine
  abbrmine export glossary/ --format csv --out glossary.csv     for a spreadsheet
  abbrmine expand notes.txt --dictionary glossary/              the text, with its short forms spelled out
  abbrmine expand - < chunks.jsonl                              the same in each chunk, with its other fields kept
  abbrmine extract report.pdf                                   the definitions in one file
  abbrmine extract - --format jsonl < a.txt                     the same with offsets, from standard input
  abbrmine train labels.jsonl --out model.json                  an svm extractor of your own
  abbrmine demo                                                 the whole workflow on a small sample of Wikipedia
  abbrmine run --cores 16                                       every corpus of ./config.yaml, or seven Wikipedias
  abbrmine run --cores 4 results/de/auc.tsv                     one corpus
  abbrmine run --profile profiles/slurm                         on a cluster
"""
_INPUT = """

Reads text, Markdown, HTML, PDF, DOCX, JSON Lines, CSV, TSV, Parquet, WikiExtractor output and
MediaWiki dumps, in files, folders and archives, compressed or not."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(harmless(message))  # it may quote a file's name


def make_parser() -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = _Parser(
        prog="abbrmine",
        description="Turn text into a dictionary of abbreviations.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"abbrmine {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    command = partial(_command, commands)

    mine = command("mine", "make a glossary of your documents", _INPUT)
    mine.add_argument("paths", nargs="+", metavar="PATH", help="files or folders")
    mine.add_argument("--out", type=Path, required=True, metavar="DIR", help="for glossary.html and dictionary.parquet")
    _add_reading_options(mine)
    mine.add_argument("--min-score", type=_score, default=MIN_SCORE, help="of an entry (default: %(default)s)")
    about = "a glossary, or a sheet of two columns, that suggests meanings for undefined short forms"
    mine.add_argument(
        "--reference", dest="references", type=Path, action="append", default=[], metavar="PATH", help=about
    )
    _add_no_general(mine)
    mine.add_argument("--cores", type=_cores, help="to use (default: all)")
    mine.add_argument("--keep-work", action="store_true", help="keep DIR/.work, so that the next run is quick")
    mine.add_argument("--quiet", action="store_true", help="print only warnings and errors")

    lookup = command("lookup", "show what a short form stands for")
    lookup.add_argument("folder", metavar="DIR", help="the --out of mine, or a corpus's folder under results/")
    lookup.add_argument("short", metavar="SHORT", help="or a long form")
    lookup.add_argument("--format", dest="form", type=str.lower, choices=LOOKUP_FORMATS, default="text")

    export = command("export", "write a dictionary for another tool")
    export.add_argument("folder", metavar="DIR", help="the --out of mine, or a corpus's folder under results/")
    export.add_argument("--format", dest="form", type=str.lower, choices=EXPORT_FORMATS, required=True)
    export.add_argument("--out", metavar="FILE", help="(default: standard output)")
    export.add_argument("--min-score", type=_score, default=0.0, help="leave out entries that score less")
    about = f"leave out meanings that fewer of a short form's documents have (default: {SOLR_MIN_SHARE} for solr, or 0)"
    export.add_argument("--min-share", type=_score, help=about)
    export.add_argument("--lang", help="the language tag of the labels, for skos")

    extract = command("extract", "list the definitions in each document", _INPUT)
    extract.add_argument("files", nargs="+", metavar="FILE", help="files or folders; - is standard input")
    _add_reading_options(extract)
    extract.add_argument("--method", type=str.lower, choices=METHODS, default="extended")
    extract.add_argument("--format", dest="form", type=str.lower, choices=EXTRACT_FORMATS, default="table")
    extract.add_argument("--model", help="a file from `abbrmine train`, for --method svm")

    expand = command("expand", "spell out the short forms in each document", _INPUT)
    expand.add_argument("files", nargs="+", metavar="FILE", help="files or folders; - is standard input")
    about = "your own glossary, or a sheet of two columns; earlier ones come first"
    expand.add_argument("--dictionary", dest="dictionaries", action="append", default=[], metavar="PATH", help=about)
    _add_no_general(expand)
    expand.add_argument("--encoder", metavar="NAME", help="a sentence encoder's hub name or folder, to choose better")
    _add_reading_options(expand)
    about = "the text, or a row for each use (default: text)"
    expand.add_argument("--format", dest="form", type=str.lower, choices=("text", "jsonl"), default="text", help=about)

    train = command("train", "train the svm method on your own labels, in JSON Lines or BioC XML")
    train.add_argument("files", nargs="+", metavar="FILE")
    train.add_argument("--out", type=Path, required=True, help="the model file to write")

    about = "run the workflow in the current folder; takes Snakemake's arguments"
    commands.add_parser("run", add_help=False, help=about)
    demo = command("demo", "run the workflow on the Wikipedia sample inside gensim; further arguments go to Snakemake")
    demo.allow_abbrev = False
    demo.add_argument("--out", type=Path, default=Path("abbrmine-demo"), help="to work in (default: %(default)s)")
    return parser


def _command(
    commands: "argparse._SubParsersAction[argparse.ArgumentParser]", name: str, about: str, more: str = ""
) -> argparse.ArgumentParser:
    examples = [line for line in _EXAMPLES.splitlines() if line.startswith(("examples", f"  abbrmine {name} "))]
    return commands.add_parser(
        name,
        help=about,
        description=f"{about[0].upper()}{about[1:]}.{more}",
        epilog="\n".join(examples),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", help="a language code, such as de (default: any language, or several)")
    parser.add_argument("--text-column", metavar="NAME", help="the column or field that holds the text in tables")
    parser.add_argument("--strict", action="store_true", help="stop at a file that cannot be read")


def _add_no_general(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-general", dest="general", action="store_false", help="do without the general dictionary")


def _score(text: str) -> float:
    try:
        if 0 <= (score := float(text.replace(",", "."))) <= 1:
            return score
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")


def _cores(text: str) -> int | None:
    if text.lower() == "all":  # as Snakemake spells it
        return None
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
