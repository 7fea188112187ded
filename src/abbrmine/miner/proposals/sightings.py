"""One shard's sightings: for each spelling of a pair, what the text shows wherever the two forms share a passage.

Every column is a sum, a least or a greatest value over passages, so the way the corpus is cut changes nothing.
"""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from abbrmine.compute.jit import Array
from abbrmine.miner.proposals.capitals import find_shouted
from abbrmine.miner.proposals.definitions import definition_rows
from abbrmine.miner.proposals.search import Found, search
from abbrmine.miner.proposals.short_forms import Forms, find_forms, hash_ranges
from abbrmine.miner.proposals.text import Text, read_text
from abbrmine.pairs.words import BREAK, CAPITALISED, COMPOUND, HYPHEN, LOWER, PAUSE, SPACE, Words, read_passages
from abbrmine.storage.files import StrPath
from abbrmine.storage.partitions import aggregate
from abbrmine.storage.schemas import PLACE, SIGHTINGS, TOTALS
from abbrmine.storage.tables import write_tables
from abbrmine.text.blocks import Block, read_blocks
from abbrmine.text.keys import long_key, short_key

PASSAGE_WORDS = 10_000
_LEAD_WORDS = 30  # a document's first sentence, where it names its subject


def find_sightings(tokens: StrPath, output: StrPath, *, language: str | None) -> None:
    write_tables(output, SIGHTINGS, (block_sightings(block, language) for block in read_blocks([tokens])))


def block_sightings(block: Block, language: str | None) -> pa.Table:
    """Rows with an empty long form count the uses of the short form itself."""
    words, letters, bounds, passages = read_passages(block, PASSAGE_WORDS)
    places = _Places(block, words, bounds)
    defined = definition_rows(block, language)
    sure = defined.filter(pc.field("confidence") >= 0.5)
    shouted = _unless_marked(find_shouted(block, words, passages), places, passages, sure)
    words.kinds[shouted] = LOWER
    text = read_text(block, words, letters, passages, language, shouted)
    forms = find_forms(block, words, letters, passages)
    uses = _use_rows(places, forms, text, passages)
    explained = pc.is_in(_in_document(uses), _in_document(sure).combine_chunks()).to_numpy()
    uses = uses.append_column("explained", [explained])
    found = search(text, letters, forms, passages)
    phrases = _phrase_rows(places, forms, text, found, explained, uses)
    uses = uses.filter(text.kinds[forms.firsts[forms.offsets[:-1]]] != COMPOUND)
    others = pa.table({"short": pa.concat_arrays([rows["short"].unique() for rows in (defined, phrases)])})
    return pa.concat_tables(map(_complete, (defined, phrases, _total(uses, ["short"]), others)))


class _Places:
    """Strings and character offsets of ranges of tokens."""

    def __init__(self, block: Block, words: Words, bounds: Array) -> None:
        self.block, self.words, self.bounds = block, words, bounds
        self.types = pa.array(block.types, pa.string())
        self.ends = np.cumsum(pc.utf8_length(self.types).to_numpy()[block.tokens])
        self.sizes = np.fromiter((len(token.lstrip()) for token in block.types), np.int32)
        self.document_starts = np.concatenate([[0], self.ends[block.ends - 1]])

    def documents(self, words: Array) -> Array:
        return np.searchsorted(self.bounds, words, "right") - 1

    def span(self, firsts: Array, stops: Array) -> tuple[Array, Array]:
        tokens, start = self.words.tokens[firsts], self.document_starts[self.documents(firsts)]
        return self.ends[tokens] - self.sizes[self.block.tokens[tokens]] - start, self.ends[stops - 1] - start

    def strings(self, firsts: Array, stops: Array) -> pa.DictionaryArray:
        starts = self.words.tokens[firsts]
        offsets = np.concatenate([[0], np.cumsum(stops - starts)])
        tokens = self.block.tokens[np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], stops - starts)]
        joined = pc.binary_join(pa.ListArray.from_arrays(offsets, self.types.take(tokens)), "")
        return pc.utf8_ltrim_whitespace(joined).dictionary_encode()

    def starts_line(self, words: Array) -> Array:
        broken = pc.match_substring(self.types, "\n").to_numpy(zero_copy_only=False)
        return np.asarray(broken[self.block.tokens[self.words.tokens[words]]] | np.isin(words, self.bounds))

    def touches(self, words: Array, step: int, marks: str) -> Array:
        """Whether the token before (-1) or after (1) each word is one of `marks`, in the same document."""
        own, ends = self.words.tokens[words], self.block.ends
        wanted = np.fromiter(map(set(marks).__contains__, self.block.words), np.bool_, len(self.block.words))
        inside = ~np.isin(np.maximum(own, own + step), np.append(0, ends))
        return np.asarray(inside & wanted[self.block.token_words[np.where(inside, own + step, own)]])


def _unless_marked(shouted: Array, places: _Places, passages: Array, definitions: pa.Table) -> Array:
    """A word in capitals is a short form after all in a passage that defines it, or has it alone in brackets."""
    if not len(shouted):
        return shouted
    marked = places.touches(shouted, -1, "(") & places.touches(shouted, 1, ")")
    documents = places.documents(shouted) + places.block.first_document
    spans = places.span(shouted, places.words.tokens[shouted] + 1)
    for offsets, column in zip(spans, ("short_start", "short_end"), strict=True):  # a short form may have two words
        defined = _paired(definitions["document"].to_numpy(), definitions[column].to_numpy())
        marked |= np.isin(_paired(documents, offsets), defined)
    keys = _paired(np.searchsorted(passages, shouted, "right"), places.words.ids[shouted])
    return np.asarray(shouted[~np.isin(keys, keys[marked])])


def _paired(first: Array, second: Array) -> Array:
    return np.asarray(first.astype(np.int64) << 32 | second)


def _mapped(strings: pa.DictionaryArray, function: Callable[[str], str]) -> pa.Array:
    return pa.array(map(function, strings.dictionary.to_pylist()), pa.string()).take(strings.indices)


def _in_document(rows: pa.Table) -> pa.ChunkedArray:
    return pc.binary_join_element_wise(rows["short"], rows["document"].cast(pa.string()), " ")


def _use_rows(places: _Places, forms: Forms, text: Text, passages: Array) -> pa.Table:
    """A row for each form of each passage."""
    firsts, stops = forms.firsts[forms.offsets[:-1]], forms.stops[forms.offsets[:-1]]
    start, end = places.span(firsts, stops)
    neighbours = (text.name_start[forms.firsts] < forms.firsts) | (text.name_end[forms.lasts] > forms.lasts)
    return pa.table(
        {
            "short": _mapped(places.strings(firsts, stops), short_key),
            "passages": np.ones(len(firsts), np.int64),
            "occurrences": np.diff(forms.offsets),
            "cut_left": np.diff(np.append(0, np.cumsum(neighbours))[forms.offsets]),
            "starts_line": np.diff(
                np.append(0, np.cumsum(places.starts_line(forms.firsts) & ~neighbours))[forms.offsets]
            ),
            "rank": -np.diff(forms.offsets).astype(np.float32),
            "length": np.diff(passages)[np.searchsorted(passages, firsts, "right") - 1],
            "document": places.documents(firsts) + places.block.first_document,
            "short_start": start,
            "short_end": end,
        }
    )


def _phrase_rows(places: _Places, forms: Forms, text: Text, found: Found, explained: Array, uses: pa.Table) -> pa.Table:
    words, first, last = places.words, found.first, found.last
    stops = words.tokens[last] + 1
    spelling = hash_ranges(places.block.tokens, words.tokens[first] + 1, stops) + text.ids[first]
    columns = _contexts(places, text, found)
    columns |= {"form": found.form, "spelling": spelling, "row": np.arange(len(first))}
    rows = _total(pa.table(columns), ["form", "spelling"], row="first", order=np.lexsort([first, found.distance]))
    row, form = rows["row"].to_numpy(), rows["form"].to_numpy()
    similarity, count, distance = (rows[name].to_numpy() for name in ("similarity", "occurrences", "distance"))
    strength = similarity**3 * np.sqrt(count) * (1 + 2 / (1 + distance))
    best, total = np.zeros(len(uses)), np.bincount(form, np.maximum(strength, 0), len(uses))
    np.maximum.at(best, form, strength)
    form_uses, nearest = uses["occurrences"].to_numpy()[form], found.occurrence[row]
    longs = places.strings(first[row], stops[row])
    spans = *places.span(forms.firsts[nearest], forms.stops[nearest]), *places.span(first[row], stops[row])
    added = {
        "short": uses["short"].take(form),
        "key": _mapped(longs, long_key),
        "long": _mapped(longs, lambda long: " ".join(long.split())),
        "passages": np.ones(len(row), np.int64),
        "explained": explained[form],
        "wins": strength >= best[form],
        "share": np.round(1000 * np.maximum(strength, 0) / np.maximum(total[form], 1e-9)),
        "uses": form_uses,
        "both": np.minimum(form_uses, count),
        "length": uses["length"].take(form),
        "introduces": first[row] < forms.firsts[forms.offsets[form]],
        "rank": distance.astype(np.float32),
        **dict(zip(PLACE, (uses["document"].take(form), *spans), strict=True)),
    }
    for name, values in added.items():
        rows = rows.append_column(name, values if isinstance(values, pa.Array | pa.ChunkedArray) else [values])
    return _total(rows, ["short", "key", "long"])


def _contexts(places: _Places, text: Text, found: Found) -> dict[str, Array]:
    """What stands around each occurrence of a phrase."""
    first, last = found.first, found.last
    before, after = np.maximum(first - 1, 0), np.minimum(last + 1, len(text.ids) - 1)
    opening, following = text.joins[first] == BREAK, np.where(after > last, text.joins[after], BREAK)
    lowers = np.concatenate([[0], np.cumsum((text.kinds == LOWER) & ~text.skippable, dtype=np.int32)])
    return {
        "occurrences": np.ones(len(first), np.int64),
        "similarity": found.similarity.astype(np.float32) / 1000,
        "distance": found.distance,
        "beside": found.distance == 0,
        "nearby": found.distance <= 10,
        "opens": opening,
        "second": ~opening & text.small[before] & (text.joins[before] == BREAK),
        "after_small": ~opening & text.small[before],
        "closes": following >= PAUSE,
        "before_small": (following == SPACE) & text.small[after],
        "before_bracket": places.touches(last, 1, "("),
        "enclosed": places.touches(first, -1, '("«“„「') & (following == BREAK),
        "cut_left": (text.name_start[first] < first) | (text.joins[first] == HYPHEN),
        "cut_right": (text.name_end[last] > last) | (following == HYPHEN),
        "linked_right": text.wide_end[last] > text.name_end[last],
        "capitalised": ~opening & (text.kinds[first] == CAPITALISED),
        "titled": lowers[last + 1] == lowers[first],
        "starts_line": places.starts_line(first),
        "leads": first - places.bounds[places.documents(first)] < _LEAD_WORDS,
    }


def _total(rows: pa.Table, by: list[str], *, order: Array | None = None, **more: str) -> pa.Table:
    """Combine rows, keeping the place of the best ranked."""
    if order is None:
        order = np.lexsort([rows[name] for name in ("short_start", "document", "rank")])
    how = TOTALS | dict.fromkeys(PLACE, "first") | more
    return aggregate(rows.take(order), by, **{name: how[name] for name in rows.column_names if name in how})


def _complete(rows: pa.Table) -> pa.Table:
    """Give the columns that one generator does not fill their neutral values."""

    def neutral(field: pa.Field) -> pa.Array:
        value = "" if field.type == pa.string() else 1 << 30 if TOTALS.get(field.name) == "min" else 0
        return pa.repeat(pa.scalar(value).cast(field.type, safe=False), len(rows))

    columns = [rows[field.name] if field.name in rows.column_names else neutral(field) for field in SIGHTINGS]
    return pa.table(columns, names=SIGHTINGS.names).cast(SIGHTINGS)
