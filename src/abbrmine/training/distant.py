"""Training examples for `extended` that nobody labelled: real sites matched against lists of abbreviations, and
synthetic definitions made by putting the lists' pairs into real sentences."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from abbrmine.extractors.extended.cues import cues_for
from abbrmine.extractors.extended.sites import BRACKETS, REACH, find_sites
from abbrmine.languages.prose import prose_data
from abbrmine.text.words import is_unspaced
from abbrmine.training.labelled import Labelled, Pair, pair_key

MAX_PER_PAIR = 3  # famous pairs would otherwise be most of the data
MAX_UNRELATED = 5000


class Example(NamedTuple):
    """Only the sites of `short` are judged, or all of them if it is None."""

    document: Labelled
    short: str | None


class Context(NamedTuple):
    """The text around a real "long form (SF)"."""

    before: str
    after: str
    capitalised: bool


def _example(language: str, text: str, short: str, long: str | None) -> Example:
    return Example(Labelled("", language, text, frozenset([pair_key(short, long)] if long else [])), short)


def shared_initials(short: str, text: str) -> float:
    """The share of a short form's letters that start words of `text`, in any order."""
    initials = list(text.lower()) if is_unspaced(short) else [word[0] for word in re.findall(r"\w{3,}", text.lower())]
    letters = [letter for letter in short.lower() if letter.isalnum()]
    return sum(min(letters.count(each), initials.count(each)) for each in set(letters)) / max(len(letters), 1)


def in_order(short: str, long: str) -> bool:
    rest = iter(long.lower())
    return all(letter in rest for letter in short.lower() if letter.isalnum())


def real_examples(
    texts: Iterable[str], pairs: Iterable[Pair], language: str, generator: random.Random
) -> tuple[list[Example], list[Context]]:
    """A site is right if a listed expansion touches its joint, and wrong if nothing near resembles its short form."""
    known = defaultdict(list)
    for short, long in pairs:
        if short.lower() not in long.lower().split() and len(long) > len(short):
            known[short].append(long.lower())
    right, unrelated, contexts, seen = [], [], [], defaultdict[Pair, int](int)
    for text in texts:
        for start, end, joint, reach, kind in find_sites(text, cues_for(language)):
            short, stretch = text[start:end], text[min(joint, reach) : max(joint, reach)]
            snippet = text[max(0, min(start, reach) - 30) : max(end, reach) + 30]
            near = stretch.lower().strip(" \"'»«“”「」『』")
            longs = [
                long
                for long in known.get(short, ())
                if (near.startswith(long) if reach > joint else near.endswith(long))
            ]
            if longs:
                long = max(longs, key=len)
                seen[short, long] += 1
                if seen[short, long] <= MAX_PER_PAIR and _is_whole(near, long, reach > joint):
                    right.append(_example(language, snippet, short, long))
                    if kind == BRACKETS and reach < joint and text[:joint].rstrip().lower().endswith(long):
                        first = joint - len(stretch) + len(stretch.rstrip()) - len(long)
                        contexts.append(
                            Context(
                                text[max(0, first - REACH // 2) : first],
                                text[end + 1 : end + 60],
                                text[first].isupper(),
                            )
                        )
            elif generator.random() < 0.2 and _is_unrelated(
                short, stretch[:50] if reach > joint else stretch[-50:], kind
            ):
                unrelated.append(_example(language, snippet, short, None))
    return right + generator.sample(unrelated, min(len(unrelated), MAX_UNRELATED)), contexts


def _is_whole(near: str, long: str, rightwards: bool) -> bool:
    neighbour = near[len(long) :][:1] if rightwards else near[: -len(long)][-1:]
    return not (neighbour.isalnum() or neighbour == "-") or "\u3040" <= neighbour <= "\u309f"


def _is_unrelated(short: str, stretch: str, kind: int) -> bool:
    if not short.isupper() and (short.islower() or short.istitle() or short >= "\u3040") and len(short) > 4:
        return True  # a word, not an abbreviation
    if kind == BRACKETS and short.isupper() and is_unspaced(stretch):
        return False  # may well be another language's initials
    return shared_initials(short, stretch) < 0.5 and not in_order(short, stretch)


def synthetic_examples(
    pairs: list[Pair], contexts: list[Context], language: str, count: int, generator: random.Random
) -> Iterator[Example]:
    """Each way of defining, with listed pairs. A fifth get another pair's short form, and so define nothing."""
    usable = [pair for pair in pairs if _is_plausible(*pair)]
    data = prose_data(language)
    for _ in range(count if usable and contexts else 0):
        short, long = generator.choice(usable)
        context = generator.choice(contexts)
        if not context.capitalised and in_order(short, long) and language != "de":
            long = long.lower()
        answer: str | None = long
        other = generator.choice(usable)
        if (
            generator.random() < 0.2
            and shared_initials(other[0], long) < 0.5
            and is_unspaced(other[0]) == is_unspaced(long)
        ):
            short, answer = other[0], None
        cue = generator.choice(data["cues_before_short"])
        mark, entry = (
            generator.choice([" = ", " = ", "=", ": ", " – ", "\t", ", "]),
            generator.choice(["; ", "; ", ", ", "\n", ". "]),
        )
        if answer and not in_order(short, long):  # only an equals sign makes that a definition
            mark = " = "
        entry = "; " if mark == ", " else entry
        joined = f" {generator.choice(data['conjunctions'])} {generator.choice(contexts).after.strip(' ,.')}"
        ending = generator.choice([context.after, joined, ". " + context.before.strip().capitalize(), "," + joined])
        if answer and not _ends_on_a_letter(short, long):  # nothing but a full stop could show where it ends
            ending = ". " + context.before.strip().capitalize()
        third = generator.choice(usable)[0]
        layouts = {
            f"{context.before}{long} ({short}){context.after}": 10,
            f"{context.before}{long} ({short}; {other[1]}){context.after}": 1,
            f"{context.before}{long} ({other[1]}, {short}){context.after}": 1,
            f'{context.before}"{long}" ({short}){context.after}': 0.5,
            f"{context.before}{short} ({long}){context.after}": 3,
            f"{context.before}{short} ({long}, {other[1]}){context.after}": 0.5,
            f"{context.before}{other[1]} ({long}, {short}){context.after}": 1,
            f"{context.before}{other[1]} ({short}, {long}){context.after}": 0.5,
            f"{context.before}{long} ({cue} {short}){context.after}": 1.5,
            f"{context.before}{long}, {cue} {short},{context.after}": 1.5,
            f"{context.before}{long}, {generator.choice(data['weak_cues_before_short'])} {short},{context.after}": 0.5,
            f"{context.before}{long} – {short},{context.after}": 0.5,
            f"{context.before}{short} {generator.choice(data['cues_before_long'])} {long}{ending}": 2,
            f"{other[0]}{mark}{other[1]}{entry}{short}{mark}{long}{entry}{third}{mark}{other[1]}": 3,
            f"{context.before}. {short}{mark}{long}{generator.choice(['', '.', ending])}": 1,
        }
        yield _example(language, generator.choices(list(layouts), list(layouts.values()))[0], short, answer)
        if answer and not is_unspaced(long) and generator.random() < 0.15:
            yield from _harder_examples((short, long), other, context, language, generator)


def _harder_examples(
    pair: Pair, other: Pair, context: Context, language: str, generator: random.Random
) -> Iterator[Example]:
    """A legend of single initials; a name cut to two initials and a word; and a last word put after the brackets."""
    words = [word for word in f"{pair[1]} {other[1]}".split() if len(word) > 3 and word.isalpha()]
    entries = {word[0].upper(): word for word in generator.sample(words, min(len(words), 3))}
    if len(entries) > 1:
        mark, between = generator.choice([" = ", "="]), generator.choice([", ", "; "])
        legend = between.join(map(mark.join, entries.items()))
        yield _example(language, f"{context.before}({legend}){context.after}", *generator.choice([*entries.items()]))
    start, _, last = pair[1].rpartition(" ")
    if (
        len(names := [word for word in pair[1].split() if word.istitle()]) > 3
        and last.istitle()
        and pair[1][0].isupper()
    ):
        short = f"{names[0][0]}{names[1][0]}-{last}"
        yield _example(language, f"{context.before}{pair[1]} ({short}){context.after}", short, pair[1])
    if start and last[0].lower() == pair[0][-1].lower() and shared_initials(pair[0], pair[1]) == 1:
        conjunction = generator.choice(prose_data(language)["conjunctions"])
        middle = generator.choice(["", f" {conjunction} {other[1].partition(' ')[0]} ({other[0]})"])
        yield _example(language, f"{context.before}{start} ({pair[0]}){middle} {last}{context.after}", pair[0], None)


def _ends_on_a_letter(short: str, long: str) -> bool:
    return in_order(short, long) and not in_order(short, long.rpartition(" ")[0])


def _is_plausible(short: str, long: str) -> bool:
    """The lists also hold aliases, codes, and names with a place or an article added."""
    if (
        not 2 <= len(short) <= 10
        or " " in short
        or len(long) < 1.5 * len(short)
        or short.lower() in long.lower().split()
    ):
        return False
    if re.search(r"[()\[\];:\"]| [-–] |^(?i:the|l[aeo]s?|el|il|die|der|das) |^[Ll]['’]|\W$", long):
        return False
    if is_unspaced(short):
        return in_order(short, long) and short not in long
    if sum(map(str.isupper, short)) < 2:
        return short[0].lower() == long[0].lower() and in_order(short, long) and len(short) < 5
    return is_unspaced(long) or shared_initials(short, long) >= 0.5 or (short[0] == long[0] and in_order(short, long))
