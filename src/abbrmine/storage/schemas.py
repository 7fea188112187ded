"""Every Parquet table of the workflow. A schema carries its name and format version.

Version 2 of the dictionary and of the undefined list added columns at the end, which are null in a file of version 1.
"""

import pyarrow as pa

_TEXT, _INT, _LONG, _FLOAT = pa.string(), pa.int32(), pa.int64(), pa.float32()


def _schema(name: str, version: int, /, **columns: pa.DataType) -> pa.Schema:
    return pa.schema(columns, metadata={"abbrmine.table": name, "abbrmine.format": str(version)})


DOCUMENTS = _schema("documents", 1, id=_TEXT, text=_TEXT)

RAW_PAIRS = _schema("raw_pairs", 1, short=_TEXT, long=_TEXT, source=_TEXT)
GOLD = _schema("gold", 1, short=_TEXT, long=_TEXT, source=_TEXT)

# One row is a block of consecutive documents; see abbrmine.text.blocks.
TOKENS = _schema(
    "tokens",
    1,
    first_document=_LONG,
    ends=pa.list_(_INT),
    tokens=pa.list_(_INT),
    types=pa.list_(_TEXT),
    type_words=pa.list_(_INT),
    words=pa.list_(_TEXT),
    word_counts=pa.list_(_INT),
    word_documents=pa.list_(_INT),
)
VOCABULARY = _schema("vocabulary", 1, word=_TEXT, count=_LONG, documents=_LONG)

# The closest mention of a pair: a row number in the documents table, and character offsets into that text.
PLACE = {"document": _LONG, "short_start": _INT, "short_end": _INT, "long_start": _INT, "long_end": _INT}
# `key` is the folded long form. `defined` counts Schwartz–Hearst occurrences, `cooccurring` System 2's documents.
_FINDINGS = {"defined": _LONG, "cooccurring": _LONG, "distance": _INT, "similarity": _FLOAT, **PLACE}
MENTIONS = _schema("mentions", 1, short=_TEXT, key=_TEXT, long=_TEXT, **_FINDINGS)
CANDIDATES = _schema(
    "candidates", 1, short=_TEXT, key=_TEXT, long=_TEXT, **_FINDINGS, variants=pa.list_(_TEXT), system_2=_FLOAT
)

# What the `extended` generators saw of a pair, and how two such rows combine; see abbrmine.miner.proposals.
CONTEXTS = (  # occurrences of the long form that stand so
    *("beside", "nearby", "opens", "second", "after_small", "closes", "before_small", "before_bracket", "enclosed"),
    *("cut_left", "cut_right", "linked_right", "capitalised", "titled", "leads", "starts_line"),
)
PER_PASSAGE = ("explained", "wins", "share", "uses", "both", "introduces")
_SUMS = (
    "defined",
    "defined_confidence",
    "bracketed",
    "reversed",
    "symbols",
    "passages",
    "occurrences",
    *CONTEXTS,
    *PER_PASSAGE,
)
_EXTREMES = {"confidence": "max", "similarity": "max", "distance": "min", "length": "min", "rank": "min"}
TOTALS = dict.fromkeys(_SUMS, "sum") | _EXTREMES
_SEEN = {**dict.fromkeys(_SUMS, _LONG), **dict.fromkeys(_EXTREMES, pa.float64()), **PLACE}
SIGHTINGS = _schema("sightings", 1, short=_TEXT, key=_TEXT, long=_TEXT, **_SEEN)
PROPOSALS = _schema("proposals", 1, short=_TEXT, key=_TEXT, long=_TEXT, **_SEEN, variants=pa.list_(_TEXT))

# What one block adds to the counts. `field` is a place in abbrmine.text.counts.Counts, and `number` a pair's or form's.
HITS = _schema("hits", 1, field=pa.int8(), number=_INT, count=_INT)

SCORE_FEATURES = ("schwartz_hearst", "candidate_system_2")
SEMANTIC_FEATURES = (
    *(f"{space}_{form}" for space in ("cbow", "lsa") for form in ("cosine", "exp", "logit", "missing")),
    "log_pair_count",
    "log_short_count",
    "log_long_count",
)
_FEATURES = dict.fromkeys((*SCORE_FEATURES, *SEMANTIC_FEATURES), _FLOAT)
FEATURES = _schema("features", 1, short=_TEXT, long=_TEXT, **_FEATURES)
LABELS = _schema("labels", 1, short=_TEXT, long=_TEXT, **_FEATURES, fold=pa.int8(), label=pa.bool_())

# A column for each feature follows these; `leader` is the row, in its row group, that stands for its variants.
EXTENDED_FEATURES = _schema("extended_features", 1, short=_TEXT, long=_TEXT, leader=_INT)
PROPOSAL_LABELS = _schema("proposal_labels", 1, short=_TEXT, long=_TEXT, row=_LONG, fold=pa.int8(), label=pa.bool_())

PREDICTIONS = _schema("predictions", 1, system=_TEXT, short=_TEXT, long=_TEXT, fold=pa.int8(), score=pa.float64())
CURVES = _schema("curves", 1, system=_TEXT, recall=pa.float64(), precision=pa.float64())

EVIDENCE = pa.struct({**PLACE, "document": _TEXT, "sentence": _TEXT, "sentence_start": _INT, "page": _INT})
_ENTRY = {"short": _TEXT, "long": _TEXT, "score": pa.float64(), "documents": _LONG, "variants": pa.list_(_TEXT)}
ENTRIES = _schema("entries", 1, **_ENTRY, evidence=pa.list_(EVIDENCE))  # the dictionary, before its uses are assigned
DICTIONARY = _schema("dictionary", 2, **_ENTRY, evidence=pa.list_(EVIDENCE), share=pa.float64())
# Short forms whose uses, or most of them, no entry explains. The evidence has no long form.
UNDEFINED = _schema(
    "undefined",
    2,
    short=_TEXT,
    documents=_LONG,
    occurrences=_LONG,
    evidence=pa.list_(EVIDENCE),
    suggestion=_TEXT,
    suggestion_source=_TEXT,
)
ADDED_IN_VERSION_2 = ("share", "suggestion", "suggestion_source")

# See abbrmine.senses. A `key` is a short form without its dots and plural, and `meaning` a row of the entries.
_CONTEXT = {"terms": pa.list_(pa.uint32()), "weights": pa.list_(pa.float16())}
_USED = {"occurrences": _LONG, "plain": _LONG, "in_code": _LONG, "plurals": _LONG, "spelling": _TEXT}
_USED_AT = {"document": _LONG, "short_start": _INT, "short_end": _INT}
USES = _schema("uses", 1, key=_TEXT, meaning=_INT, **_USED, **_USED_AT, **_CONTEXT)
TERM_COUNTS = _schema("term_counts", 1, term=pa.uint32(), count=_LONG)
ASSIGNED = _schema(
    "assigned", 1, short=_TEXT, document=_LONG, occurrences=_LONG, long=_TEXT, source=_TEXT, score=_FLOAT
)
# Of the documents that use the short form: those that spell this meaning out, that have it, and that have no known one.
_SENSE = {"short": _TEXT, "long": _TEXT, "defining": _LONG, "documents": _LONG, "unexplained": _LONG}
SENSES = _schema("senses", 1, **_SENSE, share=pa.float64(), **_CONTEXT)
UNEXPLAINED = _schema(
    "unexplained", 1, key=_TEXT, documents=_LONG, share=_FLOAT, in_capitals=_FLOAT, **_USED, **_USED_AT, **_CONTEXT
)
GENERAL = _schema("general", 1, **_SENSE, lists=_INT, **_CONTEXT)
