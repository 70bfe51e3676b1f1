"""Take out of a summary what the feed adds to every entry."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ..addresses.links import clean_link
from ..languages.word_lists import of_every_language
from ..text import fingerprint, fold
from .markup import Fragment

_WORDS = of_every_language("feeds.toml")
_TITLE = "\x01"
_SENTENCE_END = re.compile(r"(?<=[.!?…\]|»]) (?=\S)|(?<=[。！？])(?=\S)|(?<= [-–—]) ")
_STOPPED = re.compile(r"[.!?…:,;。！？]\W*$")
_READ_MORE = _WORDS.section("read_more")
_READ_MORE_LINK = re.compile(
    rf"\W*(?:{_READ_MORE.pattern('phrases')}|{_READ_MORE.pattern('labels')}\W*$)", re.I
)
_READ_MORE_LINE = re.compile(
    rf"\W*{_READ_MORE.pattern('phrases')}"
    rf"(?:\W*|\W+http\S+| (?:{_READ_MORE.pattern('prepositions')} |\(|{_TITLE}).{{0,60}})",
    re.I,
)
_FOOTER = _WORDS.section("footer")
_FOOTER_START = f"{_FOOTER.pattern('before_headline')} "
_PLUGIN_FOOTER = re.compile(
    rf"{_FOOTER_START}(?:{_TITLE}|(?:(?!{_FOOTER.pattern('never_in_headline')}).){{1,300}}) "
    rf"{_FOOTER.pattern('after_headline')} .*"
)
_PLATFORM_FOOTER = re.compile(
    r" ?submitted by /?(u/)?\S+( to \S+)?$| ?\[link\] \[(\d+ )?comments?\]$"
    r"| ?\[contains [^\[\]]{1,60}\]$|(?<=[.!?]) \[\w[^\[\].]{1,60}\]$"
)
# What journals and preprint servers put before an abstract.
_ABSTRACT_LABEL = re.compile(
    rf"^(?:(?:[\w.-]+:\S*\d\S* (?:[\w ]{{1,30}}: \S+ )?)?{_WORDS.pattern('abstracts')}: "
    r"|[^.]{1,80}Published online: [^;]{1,30}; doi:\S+ ?)"
)
_JOINER = f"(?:{of_every_language('dates.toml').pattern('joiners')} )?"
_HEADER_LINE = re.compile(
    rf"\d{{4}}-\d\d-\d\d|\d[./]\d\d?[./]\d\d|\d\d?,? {_JOINER}(?:\w+\.? {_JOINER})?20\d\d|\d:\d\d"
    rf"|(?i:permalink)|^{_WORDS.pattern('bylines')} "
)
_HEADER_WORDS = 14
_CUT_MARK = re.compile(r"\s*(?:\[(?:…|\.\.\.)\]|\((?:…|\.\.\.)\))$")
_REMEMBERED = 20


def pieces(fragment: Fragment, title: str, link: str) -> list[str]:
    """The text by sentences, less the endings that many feeds share."""
    blocks = [_PLATFORM_FOOTER.sub("", block) for block in _after_header(fragment.blocks, title)]
    blocks[:1] = [_ABSTRACT_LABEL.sub("", block) for block in blocks[:1]]
    for label, target in fragment.links[-2:][::-1]:
        label = " ".join(label.split())
        ending = blocks and label and re.fullmatch(rf"(.*){re.escape(label)}\W*", blocks[-1])
        if ending:
            before = ending[1].rstrip(" [(|")
            if _is_pointer(label, clean_link(target, link) == link, before):
                blocks[-1:] = filter(None, [before])
    blocks[-1:] = [_without_cut_footer(block, title) for block in blocks[-1:]]
    # A headline may hold full stops, and a footer that quotes it must stay in one piece.
    blocks = [block.replace(title, _TITLE) if len(title) > 12 else block for block in blocks]
    sentences = [each for block in blocks for each in _sentences(_PLUGIN_FOOTER.sub("", block))]
    while sentences and _READ_MORE_LINE.fullmatch(sentences[-1].strip()):
        sentences.pop()
    return sentences


def _after_header(blocks: Sequence[str], title: str) -> Sequence[str]:
    """A description made from the page opens with the headline, then a date or a byline."""
    if not blocks or blocks[0] != title:
        return blocks
    rest = list(blocks[1:])
    while rest and _HEADER_LINE.search(rest[0]) and _is_label(rest[0]):
        rest.pop(0)
    return rest


def _is_label(block: str) -> bool:
    return len(block.split()) <= _HEADER_WORDS and not re.search(r"\w{3}[.!?…]\W*$", block)


def _without_cut_footer(block: str, title: str) -> str:
    """A feed that shortens its text may stop anywhere in "The post … appeared first on"."""
    for start in re.finditer(rf"(?<![\w,] ){_FOOTER_START}", block):
        rest = re.sub(r"[\s.…\[\]()]+$", "", block[start.end() :])
        stops_within = title.startswith(rest) and (len(rest) > 12 or "…" in block[start.end() :])
        stops_after = title and rest.startswith(title) and len(rest[len(title) :].split()) <= 2
        if stops_within or stops_after:
            return block[: start.start()]
    return block


def _sentences(paragraph: str) -> list[str]:
    """With no full stop at its end, a paragraph keeps its line break, or it would run on."""
    sentences = [each.strip() for each in _SENTENCE_END.split(paragraph) if each.strip()]
    if sentences and not _STOPPED.search(sentences[-1]):
        sentences[-1] += "\n"
    return sentences


def _is_pointer(label: str, leads_to_item: bool, before: str) -> bool:
    """Whether a final link is "read more" in some language, and not the end of a sentence."""
    stands_apart = not before or not before[-1].isalnum() or label[0].isupper()
    if leads_to_item:
        return bool(_READ_MORE_LINK.match(label)) or (stands_apart and len(label.split()) <= 6)
    return stands_apart and bool(_READ_MORE_LINK.match(label))


def learn(entries: Sequence[list[str]], remembered: Iterable[str]) -> tuple[str, ...]:
    """Fingerprints of the opening and closing sentences that recur across a feed's entries."""
    distinct = {tuple(entry) for entry in entries if entry}
    counts = Counter(
        shape for entry in distinct for shape in {_shape(p) for p in entry[:3] + entry[-4:]}
    )
    needed = max(3, 0.3 * len(distinct))
    quoting = {_shape(p) for entry in distinct for p in entry[-2:] if _TITLE in p and len(p) > 20}
    learned = sorted(
        shape
        for shape, count in counts.items()
        if count >= needed or (count >= 2 and shape in quoting)
    )
    return tuple(sorted(list(dict.fromkeys([*learned, *remembered]))[:_REMEMBERED]))


def summary(entry: list[str], title: str, boilerplate: Sequence[str]) -> str:
    kept = list(entry)
    for end in (-1, 0):
        while kept and (_shape(kept[end]) in boilerplate or kept[end].strip(".\n") == _TITLE):
            kept.pop(end)
    joined = " ".join(kept).replace("\n ", "\n").strip()
    text = _CUT_MARK.sub("…", joined.replace(_TITLE, title))
    return text if re.search(r"\w", text) and fold(text) != fold(title) else ""


def labels(fragment: Fragment, kept: str) -> list[str]:
    """Where an advert may be marked: the sentences that are not in `kept`, and the last one."""
    sentences = (each.strip() for block in fragment.blocks for each in _sentences(block))
    return [each for each in sentences if each not in kept] + _sentences(fragment.ending)[-1:]


def _shape(piece: str) -> str:
    piece = piece.strip()
    # Counters and dates change from entry to entry, but a short line is no less a template.
    return fingerprint(re.sub(r"\d+", "0", piece) if len(piece) < 30 else piece)[:8]
