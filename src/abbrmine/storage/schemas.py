"""Every Parquet table of the workflow. A schema carries its name and format version."""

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
DICTIONARY = _schema(
    "dictionary",
    1,
    short=_TEXT,
    long=_TEXT,
    score=pa.float64(),
    documents=_LONG,
    variants=pa.list_(_TEXT),
    evidence=pa.list_(EVIDENCE),
)
# Short forms that the text uses and no entry explains. The evidence has no long form.
UNDEFINED = _schema("undefined", 1, short=_TEXT, documents=_LONG, occurrences=_LONG, evidence=pa.list_(EVIDENCE))
