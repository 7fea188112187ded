"""A reviewer's verdicts, applied to the entries."""

import logging
import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from abbrmine.errors import InputError
from abbrmine.miner.review.verdicts import Review, Verdict
from abbrmine.storage.cells import MONTH
from abbrmine.storage.plain import plain
from abbrmine.text.forms import singular, with_plural
from abbrmine.text.keys import long_key, short_key

logger = logging.getLogger(__name__)
# What a spreadsheet leaves of a form that it took for a date, number or formula, or had no code for.
_REWRITTEN = re.compile(
    rf"^(\d+[-. ]+{MONTH}\.?(-\d+)?|{MONTH}[-. ]+\d\d|\d+[-./]\d+[-./]\d+|[\d.,]+E[+-]\d+|#\w+[?!]|#{{3,}})$"
    r"|^\?|\?[?\w]|\ufffd",
    re.IGNORECASE,
)


def apply_review(entries: pa.Table, kept: NDArray[np.bool_], review: Review) -> pa.Table:
    """The rows that stay, in their order, and then the accepted pairs that `entries` lacks."""
    if not review:
        return entries.filter(kept)
    stays, scores = np.array(kept, dtype=bool), entries["score"].to_numpy().copy()
    matched: set[Verdict] = set()
    corrected: dict[int, list[str]] = {}
    under_review = _under_review(entries, review)
    listed = {short for row, short, _ in under_review if kept[row]}
    for row, short, spellings in under_review:
        keys = [long_key(plain(spelling)) for spelling in spellings]
        forms = [form for form in with_plural(short) if form == short or form not in listed]  # IRQs may now be IRQ
        accepted, rejected = (
            [verdicts[form][key] for form in forms for key in keys if key in verdicts.get(form, ())]
            for verdicts in (review.accepted, review.rejected)
        )
        matched.update(accepted, rejected)
        if accepted:
            stays[row], scores[row] = True, 1
            if rejected:  # both forms are variants of this entry, so it keeps its counts and evidence
                wrong = {long_key(verdict.long) for verdict in rejected}
                others = (spelling for spelling, key in zip(spellings, keys, strict=True) if key not in wrong)
                corrected[row] = list(dict.fromkeys([accepted[0].long, *others]))
        elif rejected or short in review.rejected_shorts:
            stays[row] = False
    _warn_of_idle_rejections(review, matched)
    entries = _with_column(entries, "score", pa.array(scores)).filter(stays)
    if corrected:
        changed = np.isin(np.flatnonzero(stays), list(corrected))
        entries = _with_rows(entries, "long", changed, [variants[0] for variants in corrected.values()])
        entries = _with_rows(entries, "variants", changed, list(corrected.values()))
    absent = [verdict for pairs in review.accepted.values() for verdict in pairs.values() if verdict not in matched]
    return pa.concat_tables([entries, pa.Table.from_pylist(list(map(_new_entry, absent)), entries.schema)])


def _under_review(entries: pa.Table, review: Review) -> list[tuple[int, str, list[str]]]:
    """The number, short key and spellings of each row whose short form has a verdict. Others stay in Arrow."""
    judged = {*review.accepted, *review.rejected, *review.rejected_shorts}
    judged |= set(map(singular, judged))
    shorts = pc.unique(entries["short"]).to_pylist()
    keys = {short: key for short in shorts if (key := short_key(plain(short))) in judged}
    wanted = pc.is_in(entries["short"], pa.array(list(keys), entries["short"].type))
    columns = (entries[name].filter(wanted).to_pylist() for name in ("short", "long", "variants"))
    rows = zip(np.flatnonzero(wanted.to_numpy()).tolist(), *columns, strict=True)
    return [(row, keys[short], list(dict.fromkeys([long, *(variants or ())]))) for row, short, long, variants in rows]


def _with_column(table: pa.Table, name: str, values: pa.Array) -> pa.Table:
    return table.set_column(table.column_names.index(name), table.field(name), values)


def _with_rows(table: pa.Table, name: str, changed: NDArray[np.bool_], values: list[Any]) -> pa.Table:
    """Arrow's `replace_with_mask` does not take lists."""
    both = pa.chunked_array([*table[name].chunks, pa.array(values, table[name].type)])
    sources = np.where(changed, len(table) + np.cumsum(changed) - 1, np.arange(len(table)))
    return _with_column(table, name, both.take(sources))


def _new_entry(verdict: Verdict) -> dict[str, Any]:
    for form in (verdict.short, verdict.long):
        if _REWRITTEN.search(form):
            raise InputError(
                f"{verdict.place}: the spreadsheet seems to have changed a form into {form!r}. "
                "Format the cell as text, type the form again, and save the file as UTF-8."
            )
    return {"short": verdict.short, "long": verdict.long, "score": 1.0, "documents": 0, "variants": [verdict.long]}


def _warn_of_idle_rejections(review: Review, matched: set[Verdict]) -> None:
    """No error, as the pair may have left with its document. But a slip in typing would let a wrong entry stay."""
    idle = [verdict for pairs in review.rejected.values() for verdict in pairs.values() if verdict not in matched]
    idle += [verdict for verdict in review.rejected_shorts.values() if _REWRITTEN.search(verdict.short)]
    if idle:
        first, others = idle[0], f" (nor do {len(idle) - 1:,} more)" if len(idle) > 1 else ""
        logger.warning(
            "%s: the rejection of %s matches no entry%s. Check its spelling, unless its document is gone.",
            first.place,
            f"{first.short} = {first.long}" if first.long else first.short,
            others,
        )
