"""Documents as the rows of a Parquet table."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from abbrmine.documents import Document
from abbrmine.errors import InputError, is_exhaustion
from abbrmine.readers.copies import unpacked
from abbrmine.readers.headings import find_column, find_text_column, no_text_column
from abbrmine.storage.files import Readable, check_unpacked
from abbrmine.storage.tables import arrow_file

_BATCH_BYTES = 8_000_000


def read_parquet(path: Readable, column: str | None) -> Iterator[Document]:
    def holds_text(kind: pa.DataType) -> bool:
        kind = kind.value_type if pa.types.is_dictionary(kind) else kind
        return kind in (pa.string(), pa.large_string(), pa.string_view(), pa.binary(), pa.large_binary(), pa.null())

    try:
        with unpacked(path) as plain, arrow_file(plain) as source:
            file = pq.ParquetFile(source, pre_buffer=False, buffer_size=1 << 20)
            schema, metadata = file.schema_arrow, file.metadata
            place, ids = find_text_column(schema.names, column), find_column(schema.names, "id")
            texts = [at for at, field in enumerate(schema) if holds_text(field.type) and at != ids]
            if place is None and (column or len(texts) != 1):
                raise InputError(f"{path}: {no_text_column(schema.names, column)}")
            field = schema.field(texts[0] if place is None else place)
            if not holds_text(field.type):
                raise InputError(
                    f'{path}: "{field.name}" holds {field.type}. Name a column of text with --text-column.'
                )
            names = [field.name, *([] if ids is None else [schema.names[ids]])]
            packed = Path(path).stat().st_size
            size: int = sum(metadata.row_group(group).total_byte_size for group in range(metadata.num_row_groups))
            check_unpacked(path, packed, size)
            rows = min(1000, _BATCH_BYTES * metadata.num_rows // (size + 1) + 1)
            number, size = 0, 0
            for batch in file.iter_batches(rows, columns=names, use_threads=False):
                check_unpacked(path, packed, size := size + batch.nbytes)  # a repeated value is stored only once
                cells = batch[field.name].cast(pa.large_string()).to_pylist()
                for name, text in zip(
                    batch[names[-1]].to_pylist() if ids is not None else [None] * len(cells), cells, strict=True
                ):
                    number += 1
                    yield f"{path}:{number}" if name in (None, "") else str(name), text or ""
    except pa.ArrowException as error:
        if is_exhaustion(error):
            raise
        fault = str(error).partition("\n")[0][:120]
        raise InputError(f"{path} is damaged, encrypted or not Parquet ({fault}). Export it again.") from error
