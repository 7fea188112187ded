"""Links become their labels. Images leave only their captions; categories and language links leave nothing."""

import re

from abbrmine.wiki.markup import Markup

MAX_DEPTH = 4  # links inside captions inside captions

# Nearly every link has no colon in its target and nothing nested. Splitting on these needs no Python per link.
_PLAIN_LINK = re.compile(r"\[\[(?:[^\[\]|:\n]*+\||(?=[^\[\]|:\n]*+\]))([^\[\]]*+)\]\]")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:|mailto:|irc:|news:|//)[^\s\[\]<>]*+ ?([^\[\]\n]*+)\]")
_INNERMOST_LINK = re.compile(r"\[\[(?!\[)((?:[^\[\]]++|\[(?!\[)[^\[\]]*+\]?|\](?!\]))*+)\]\]")
_OPENER, _CLOSER = re.compile(r"\[\["), re.compile(r"\]\]")  # faster than str.replace where they are rare
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(?:-[a-z]{1,12}){0,2}|simple")


def resolve_links(text: str, markup: Markup) -> str:
    text = "".join(_EXTERNAL_LINK.split("".join(_PLAIN_LINK.split(text))))
    for _ in range(MAX_DEPTH):
        if "[" not in text or len(pieces := _INNERMOST_LINK.split(text)) == 1:
            break
        pieces[1::2] = [_label(link, markup) for link in pieces[1::2]]
        text = "".join(pieces)
    return _CLOSER.sub("", _OPENER.sub("", text)) if "]" in text or "[" in text else text


def namespace_of(target: str) -> str:
    """What stands before a link target's colon, in lower case. It may be just the start of an article's title."""
    prefix, colon, _ = target.lstrip(": ").partition(":")
    return prefix.strip().replace("_", " ").lower() if colon else ""


def leaves_articles(target: str, markup: Markup) -> bool:
    """Whether a link leads to another namespace, project or language."""
    return ":" in target and (namespace_of(target) in markup.namespaces or _to_other_language(target.lstrip(": ")))


def _to_other_language(target: str) -> bool:
    prefix, colon, _ = target.partition(":")
    return bool(colon and _LANGUAGE_CODE.fullmatch(prefix))


def _label(link: str, markup: Markup) -> str:
    target, pipe, label = link.partition("|")
    target = target.strip()
    if not target.startswith(":"):
        namespace = namespace_of(target)
        if namespace in markup.files:
            return _caption(label, markup)
        if namespace in markup.categories:
            return ""
        if not pipe and namespace not in markup.namespaces and _to_other_language(target):
            return ""
    return label or target.removeprefix(":")


def _caption(options: str, markup: Markup) -> str:
    """Only a framed image shows its caption; an inline one sits inside a sentence and must not break it."""
    parts = [*map(str.strip, options.split("|"))]
    if markup.captioned_options.isdisjoint(part.partition("=")[0].lower() for part in parts):
        return ""
    for part in reversed(parts):
        if part and part.lower() not in markup.image_options and not markup.image_setting.fullmatch(part):
            return f"\n\n{part}\n\n"
    return "\n\n\n\n"
