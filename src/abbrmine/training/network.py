"""Fitting the `extended` network: a softmax over each site's spans and "none", trained by cross-entropy."""

import random
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from abbrmine.compute.jit import Array
from abbrmine.extractors.neural.cues import cues_for
from abbrmine.extractors.neural.extract import describe_sites
from abbrmine.extractors.neural.judging import FEATURES
from abbrmine.extractors.neural.network import Network
from abbrmine.extractors.neural.sites import find_sites
from abbrmine.extractors.neural.words import code_points, tables_for
from abbrmine.languages.prose import known_language
from abbrmine.readers.labelled import pair_key
from abbrmine.training.distant import Example

UNITS = 96
BY_PEOPLE, BY_LIST, MADE_UP = range(3)  # where a label comes from
_INPUT_DROPOUT, _UNIT_DROPOUT = 0.1, 0.2
_TEACHERS = 3
_EPOCHS = 8
_BATCH = 256


class Choice(NamedTuple):
    """One site."""

    features: Array  # a row for each span
    answer: int  # the right span, or -1
    source: int = BY_PEOPLE


def choices(examples: Iterable[Example], generator: random.Random, source: int = BY_PEOPLE) -> Iterator[Choice]:
    """Some texts are hard-wrapped and some read without word lists, so that the network depends on neither."""
    for (_, language, text, pairs), judged in examples:
        code = known_language(language)
        if generator.random() < 0.3:
            wrapper = textwrap.TextWrapper(
                72, expand_tabs=False, replace_whitespace=False, break_long_words=False, break_on_hyphens=False
            )
            text = "\n".join(map(wrapper.fill, text.split("\n")))
        sites = [site for site in find_sites(text, cues_for(code)) if judged in (None, text[site[0] : site[1]])]
        if not sites:
            continue
        spans, features = describe_sites(
            code_points(text), sites, tables_for(code, small_words=generator.random() > 0.15)
        )
        bounds = np.searchsorted(spans[:, 0], np.arange(len(sites) + 1))
        for site, start, stop in zip(sites, bounds[:-1], bounds[1:], strict=True):
            short = text[site[0] : site[1]]
            keys = (pair_key(short, text[first:last]) for _, first, last in spans[start:stop, :3].tolist())
            if stop > start:
                yield Choice(
                    features[start:stop].astype(np.float16),
                    next((at for at, key in enumerate(keys) if key in pairs), -1),
                    source,
                )


def fit_network(data: list[Choice], seed: int = 0) -> Network:
    """Networks from different seeds err in different places, so the one returned imitates the average of several."""
    answers = [np.arange(-1, len(choice.features)) == choice.answer for choice in data]
    teachers = [_fit(data, answers, seed + number, dropping=True) for number in range(_TEACHERS)]
    verdicts = [_average_verdict(teachers, choice.features.astype(np.float32)) for choice in data]
    return _fit([choice._replace(source=BY_PEOPLE) for choice in data], verdicts, seed, dropping=False)


def _average_verdict(networks: list[Network], features: Array) -> Array:
    """The probabilities of "none" and of each span."""
    logits = [
        np.maximum(features @ hidden[:-1] + hidden[-1], 0) @ output[:-1] + output[-1] for hidden, output in networks
    ]
    return np.asarray(softmax(np.append(0, np.mean(logits, axis=0))))


def _fit(data: list[Choice], targets: list[Array], seed: int, *, dropping: bool) -> Network:
    """Distant sources learn biases of their own, which are then dropped: their odds are not those of real text."""
    import torch
    from torch.nn.functional import cross_entropy, dropout

    torch.set_num_threads(1)
    torch.manual_seed(seed)
    hidden, output = torch.nn.Linear(FEATURES, UNITS), torch.nn.Linear(UNITS, 1)
    biases = torch.nn.Embedding.from_pretrained(torch.zeros(3, UNITS), freeze=False, padding_idx=BY_PEOPLE)
    optimiser = torch.optim.AdamW(torch.nn.ModuleList([hidden, output, biases]).parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.01, total_steps=_EPOCHS * -(-len(data) // _BATCH), pct_start=0.1
    )
    generator = np.random.default_rng(seed)
    for _ in range(_EPOCHS):
        for rows in np.split(generator.permutation(len(data)), range(_BATCH, len(data), _BATCH)):
            batch = [data[row] for row in rows]
            sizes = torch.tensor([len(choice.features) for choice in batch])
            features = torch.from_numpy(np.concatenate([choice.features for choice in batch])).float()
            # All the spans of a site lose the same features and units, so that they stay comparable.
            site = torch.repeat_interleave(sizes)
            features *= dropout(torch.ones(len(batch), FEATURES), _INPUT_DROPOUT, dropping)[site]
            units = (hidden(features) + biases(torch.tensor([choice.source for choice in batch]))[site]).relu()
            units = units * dropout(torch.ones(len(batch), UNITS), _UNIT_DROPOUT, dropping)[site]
            logits = torch.full((len(batch), int(sizes.max()) + 1), -1e9)
            logits[:, 0] = 0  # "none"
            logits[:, 1:][torch.arange(logits.shape[1] - 1) < sizes[:, None]] = output(units)[:, 0]
            wanted = torch.zeros_like(logits)
            wanted[torch.arange(logits.shape[1]) <= sizes[:, None]] = torch.from_numpy(
                np.concatenate([targets[row] for row in rows], dtype=np.float32)
            )
            optimiser.zero_grad()
            cross_entropy(logits, wanted).backward()
            optimiser.step()
            schedule.step()
    layers = (torch.vstack([layer.weight.T, layer.bias]).detach().numpy() for layer in (hidden, output))
    return Network(next(layers), next(layers)[:, 0].copy())
