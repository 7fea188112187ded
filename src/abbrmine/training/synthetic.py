"""Synthetic training examples for `extended`: listed pairs put into real sentences."""

import random
import re
from collections.abc import Iterator

from abbrmine.languages.prose import prose_data
from abbrmine.readers.labelled import Pair
from abbrmine.text.scripts import is_unspaced
from abbrmine.text.spelling import in_order
from abbrmine.training.distant import Context, Example, example, shared_initials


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
        yield example(language, generator.choices(list(layouts), list(layouts.values()))[0], short, answer)
        if answer and not is_unspaced(long) and generator.random() < 0.15:
            yield from _harder_examples((short, long), other, context, language, generator)
            yield from _foreign_examples((short, long), other, context, language, generator)
            yield from _name_examples(other, context, language, generator)
            yield from _stopped_examples(context, language, generator)


def _foreign_examples(
    pair: Pair, other: Pair, context: Context, language: str, generator: random.Random
) -> Iterator[Example]:
    """Letters said to be another language's, so that they need not fit; and a name with its original in brackets."""
    data, (short, long) = prose_data(language), pair
    tongue, noun = generator.choice(data["languages"]), generator.choice(data["acronym_nouns"])
    if other[0].isupper() and abs(len(other[0]) - len(short)) <= 1 and generator.random() < 0.7:
        short = other[0]
    elif short.isupper() and short.isalpha() and generator.random() < 0.7:  # a kindred language orders words otherwise
        short = "".join(generator.sample(short, len(short)))
    remark = generator.choice([f" ({tongue} {short})", f", {tongue} {noun} {short},"])
    yield example(language, f"{context.before}{long}{remark}{context.after}", short, long)
    label, mark = generator.choice([": ", " "]), generator.choice([", ", "; "])
    original = f"{generator.choice([tongue, tongue.title()])}{label}{pair[1]}{mark}{pair[0]}"
    if in_order(*pair):
        yield example(language, f"{context.before}{other[1]} ({original}){context.after}", *pair)


def _name_examples(pair: Pair, context: Context, language: str, generator: random.Random) -> Iterator[Example]:
    """A person and a party, or a town and a state, that share only their first letter."""
    words = [word for word in f"{context.before} {context.after}".split() if word.istitle() and word.isalpha()]
    if name := " ".join(generator.sample(words, min(len(words), generator.choice([1, 2, 2])))):
        absent = [letter for letter in pair[0][1:] if letter.isupper() and letter.lower() not in name.lower()]
        if absent and len(name) > 3:
            short = name[0] + "".join(absent[:2])
            yield example(language, f"{context.before}{name} ({short}){context.after}", short, None)


def _stopped_examples(context: Context, language: str, generator: random.Random) -> Iterator[Example]:
    """An everyday phrase cut to its initials, as in "z. B. = zum Beispiel"."""
    words = context.after.split()[1 : generator.choice([3, 4])]
    if len(words) > 1 and all(word.isalpha() and len(word) > 1 for word in words) and generator.random() < 0.5:
        short, long = generator.choice(["", ".", ". "]).join(word[0] for word in words) + ".", " ".join(words)
        yield example(language, f"{short} = {long}{generator.choice(['', '; ' + context.before])}", short, long)


def _harder_examples(
    pair: Pair, other: Pair, context: Context, language: str, generator: random.Random
) -> Iterator[Example]:
    """A legend of single initials; a name cut to two initials and a word; and a last word put after the brackets."""
    words = [word for word in f"{pair[1]} {other[1]}".split() if len(word) > 3 and word.isalpha()]
    entries = {word[0].upper(): word for word in generator.sample(words, min(len(words), 3))}
    if len(entries) > 1:
        mark, between = generator.choice([" = ", "="]), generator.choice([", ", "; "])
        legend = between.join(map(mark.join, entries.items()))
        yield example(language, f"{context.before}({legend}){context.after}", *generator.choice([*entries.items()]))
    start, _, last = pair[1].rpartition(" ")
    if (
        len(names := [word for word in pair[1].split() if word.istitle()]) > 3
        and last.istitle()
        and pair[1][0].isupper()
    ):
        short = f"{names[0][0]}{names[1][0]}-{last}"
        yield example(language, f"{context.before}{pair[1]} ({short}){context.after}", short, pair[1])
    if start and last[0].lower() == pair[0][-1].lower() and shared_initials(pair[0], pair[1]) == 1:
        conjunction = generator.choice(prose_data(language)["conjunctions"])
        middle = generator.choice(["", f" {conjunction} {other[1].partition(' ')[0]} ({other[0]})"])
        yield example(language, f"{context.before}{start} ({pair[0]}){middle} {last}{context.after}", pair[0], None)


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
