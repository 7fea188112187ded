"""Synthetic labelled documents, in a style that the shipped SVM does not know."""

import json
import random

from support.wikis import LATIN


def labelled_documents(count, seed=0):
    """The expansion follows its acronym after two words, and a decoy with the same initials precedes it."""
    generator = random.Random(seed)
    for number in range(count):
        words = generator.sample(LATIN, 3)
        short, decoy = "".join(word[0] for word in words).upper(), " ".join(word + "x" for word in words)
        yield {
            "id": number,
            "text": f"We saw {decoy} ({short}) i.e. really {' '.join(words)} today.",
            "pairs": [[short, " ".join(words)]],
        }


def write_jsonl(path, documents):
    path.write_text("".join(json.dumps(document) + "\n" for document in documents))
    return path


def bioc(documents):
    def document(each):
        [[short, long]] = each["pairs"]
        notes = (
            f'<annotation id="S"><text>{short}</text></annotation><annotation id="L"><text>{long}</text></annotation>'
        )
        relation = '<relation><node refid="L" role="LongForm"/><node refid="S" role="ShortForm"/></relation>'
        return (
            f"<document><id>{each['id']}</id><passage><text>{each['text']}</text>{notes}{relation}</passage></document>"
        )

    return f"<collection>{''.join(map(document, documents))}</collection>".encode()
