"""The feature table: one row for each candidate, in the same order. Nothing here sees the gold."""

import numpy as np
import pyarrow as pa

from abbrmine.pairs.cosines import form_words, similarity_features
from abbrmine.pairs.vocabulary import read_word_ids
from abbrmine.storage.files import StrPath
from abbrmine.storage.schemas import CANDIDATES, FEATURES
from abbrmine.storage.tables import read_batches, table_writer
from abbrmine.text.counts import read_counts


def build_features(
    candidates: StrPath,
    counts: StrPath,
    vocabulary: StrPath,
    cbow: StrPath,
    lsa: StrPath,
    output: StrPath,
    *,
    language: str,
) -> None:
    ids = read_word_ids(vocabulary)
    spaces = {"cbow": np.load(cbow, mmap_mode="r"), "lsa": np.load(lsa, mmap_mode="r")}
    counted = read_counts(counts)._asdict()
    start = 0
    with table_writer(output, FEATURES) as writer:
        for batch in read_batches([candidates], CANDIDATES, ["short", "long", "defined", "system_2"]):
            columns = {"short": batch["short"], "long": batch["long"]}
            forms = [form_words(column.to_pylist(), ids, language) for column in columns.values()]
            columns["schwartz_hearst"] = batch["defined"].to_numpy().astype(np.float32)
            columns["candidate_system_2"] = batch["system_2"]
            for space, vectors in spaces.items():
                columns |= {f"{space}_{name}": value for name, value in similarity_features(vectors, *forms).items()}
            for name, values in counted.items():
                columns[f"log_{name}_count"] = np.log1p(values[start : start + len(batch)]).astype(np.float32)
            writer.write(pa.table(columns))
            start += len(batch)
