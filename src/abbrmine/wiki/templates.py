"""The scan that resolves everything that nests: templates, comments, and tags whose content is not prose.

It runs once, left to right, with a stack of open templates. It never looks for the same missing closer twice, so
unclosed markup costs no more than closed markup.
"""

import re
from functools import cache, lru_cache

from abbrmine.wiki.markup import Markup

MAX_DEPTH = 40  # templates nested deeper show nothing
_SHORT = 16  # characters; templates such as {{!}} and {{sc|bc}} recur, so their text is kept

_HIDDEN_TAGS = (
    "ref nowiki references math chem ce gallery imagemap timeline score graph hiero syntaxhighlight source pre "
    "includeonly templatedata mapframe maplink inputbox categorytree indicator style script charinsert rt rp"
)


def tag_names(names: str) -> str:
    """A pattern for tags in the cases in which people type them. It is much faster than ignoring case."""
    return "|".join(spell(name) for spell in (str.lower, str.upper, str.title) for name in names.split())


# Every alternative starts with a fixed character, which lets the search skip prose.
_TOKEN = re.compile(
    r"\{\{(?:([^{}|<]*+)([^{}<]*+)\}\}"  # a template with nothing nested
    r"|\{([^{}]*+)\}\}\}"  # a parameter
    r"|(?:\{\{(?=\{\{))++|)"  # openers
    r"|\}\}(?:\}\})*+"
    r"|<(?:ref(?: [^<>]*+)?(?:(?<=/)>|>[^<]*+</ref>)()"  # a plain footnote, the commonest token
    rf"|(!--)|(?=[a-zA-Z])({tag_names(_HIDDEN_TAGS)})(?![^\s/>])[^<>]*+>)"
)
_TEMPLATE, _PARAMETER, _FOOTNOTE, _COMMENT, _TAG = range(2, 7)  # the last group that matched
_EMPTY_SLOTS = re.compile(r"(?<=[(（])[,、 ]++|[,、] ?(?=[,、)）])")
_LINK_OR_TAG = re.compile(r"\[\[[^\[\]]*+\]\]|<[^<>|]*+>")
_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
# Text that is already final is hidden from later steps as character references, which are decoded last of all.
_LITERAL = {ord(character): f"&#{ord(character)};" for character in "[]{}<>|='*#:;!_-"}
_PIPE, _EQUALS = "\ufdd0", "\ufdd1"  # noncharacters that stand in while a separator is no argument's separator
_HIDE = str.maketrans({"|": _PIPE, "=": _EQUALS})


@cache
def _closer(tag: str) -> re.Pattern[str]:
    return re.compile(rf"</{tag}\s*+>", re.IGNORECASE)


def expand_templates(wikitext: str, markup: Markup) -> tuple[str, set[str]]:
    """Return the wikitext with each template replaced by what it shows, and the names of the templates."""
    out: list[str] = []
    opened: list[int] = []  # where each open template starts in `out`
    names: set[str] = set()
    unclosed: set[str] = set()
    search, emit, layout_of = _TOKEN.search, out.append, markup.layout
    # Finding one character is much faster than searching for any of three, so a copy has only one.
    find = (wikitext.replace("}", "{").replace("<", "{") + "{").find
    at = 0
    while match := search(wikitext, find("{", at)):
        start, stop = match.span()
        if start > at:
            emit(wikitext[at:start])
        at = stop
        kind = match.lastindex
        if kind == _FOOTNOTE:
            continue
        if kind == _TEMPLATE:
            name = match[1]
            names.add(name)
            if ":" in name or layout_of(name):
                body = name + match[2]
                emit((_show_again if len(body) < _SHORT else _show)(body, markup))
        elif kind == _TAG:
            tag = match[_TAG].lower()
            if wikitext[at - 2] != "/" and tag not in unclosed:
                if end := _closer(tag).search(wikitext, at):
                    if tag == "nowiki":
                        emit(wikitext[at : end.start()].translate(_LITERAL))
                    elif tag == "gallery" and not opened:
                        emit(_gallery(wikitext[at : end.start()], markup))
                    at = end.end()
                else:
                    unclosed.add(tag)
            elif tag == "nowiki":
                emit("<span>")  # keeps apart what is on either side, as in l'<nowiki/>''Union''
        elif kind == _COMMENT:
            end_of_comment = wikitext.find("-->", at)
            at = len(wikitext) if end_of_comment < 0 else end_of_comment + 3
        elif kind == _PARAMETER:
            emit(match[_PARAMETER].partition("|")[2])
        elif wikitext[start] == "{":
            opened += [len(out)] * ((stop - start) // 2)
        else:
            while opened and start < stop:
                start += 2
                first = opened.pop()
                body = "".join(out[first:]) if len(opened) < MAX_DEPTH else ""
                del out[first:]
                name = body[:100].partition("|")[0]
                names.add(name)
                if ":" in name or layout_of(name):
                    emit((_show_again if len(body) < _SHORT else _show)(body, markup))
    emit(wikitext[at:])
    return "".join(out).replace(_PIPE, "|").replace(_EQUALS, "="), names


def _gallery(lines: str, markup: Markup) -> str:
    """Each line is a file's name and then its caption, so it reads as a framed image does."""
    images = (line.partition("|")[2] for line in expand_templates(lines, markup)[0].split("\n"))
    return "".join(f"[[File:|thumb|{options}]]" for options in images if options)


def _show(body: str, markup: Markup) -> str:
    name = body[:100].partition("|")[0]
    found = markup.layout(name)
    if not found and ":" in name:  # a parser function, whose first argument follows a colon
        name = name.partition(":")[0]
        found = markup.layout(name)
    if not found:
        return ""
    layout, code = found
    arguments = _arguments(body[len(name) + 1 :]) if "{" in layout else {}
    if "{language}" in layout:
        arguments["language"] = markup.language_labels.get(code or arguments.get("1", ""), "")
    if "{name}" in layout:
        arguments["name"] = markup.template_name(name)
    text = ""
    for literal, keys in _slots(layout):
        text += literal
        for key in keys:
            # An argument shows once, which also keeps nested templates from doubling their text at each level.
            if value := arguments.pop(key, ""):
                text += value
                break
    if layout[-1] in ")）":
        text = _EMPTY_SLOTS.sub("", text).removesuffix("()").removesuffix("（）")
    return (text.strip(" ") if layout[0] == "{" else text).replace("|", _PIPE).replace("=", _EQUALS)


_show_again = lru_cache(4096)(_show)


@cache
def _slots(layout: str) -> list[tuple[str, list[str]]]:
    """A layout as fixed texts, each followed by the arguments that may stand after it."""
    pieces = _PLACEHOLDER.split(layout.replace("\n", "\n\n"))
    return [(literal, keys.split("|")) for literal, keys in zip(pieces[::2], [*pieces[1::2], ""], strict=True)]


def _arguments(text: str) -> dict[str, str]:
    if "[[" in text or "<" in text:
        text = _LINK_OR_TAG.sub(lambda match: match[0].translate(_HIDE), text)
    arguments, positional = {}, []
    for argument in text.split("|"):
        key, equals, value = argument.partition("=")
        if equals and key.strip():
            arguments[key.strip()] = value.strip()
        else:
            positional.append(argument.strip())
            arguments[str(len(positional))] = positional[-1]
    last = positional[-1] if positional else arguments.get("2") or arguments.get("1", "")
    arguments["last"], arguments["all"], arguments["lines"] = last, "".join(positional), "\n\n".join(positional)
    return arguments
