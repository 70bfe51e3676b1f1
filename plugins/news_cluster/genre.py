"""Tell a headline's genre from its wording. Two deals look alike without being one event."""

import re

from .text import fold

_PRICE = (
    r"(?:r?\$|£|€|rs\.? ?)\s?\d[\d.,]*+(?! ?(?:[mbk]n?|mi|bi|[mb]illion|trillion|mil\w*|bilh\w*)\b)"
)
_PATTERNS = {
    "deal": rf"(?:\d+ ?%|\d+ percent|{_PRICE}) off\b|\bsave (?:up to |over |nearly |almost |a \w+ )?"
    rf"(?:{_PRICE}|\d+ ?%|big)|\b(?:best|top|early|these|tech|tv|laptop|phone|daily|today's) deals\b"
    r"|\bdeals? (?:of the|alert|drops|gets you|knocks|slashes)|^deals?:|\bthis\b.{0,60}\bdeal\b"
    r"|\b(?:promo|coupon|discount|voucher) codes?\b|\bcoupons?\b|\b(?:lowest|best)(?:[- ]ever)? prices?\b"
    r"|\b(?:record|all-time)[- ]low price|\bprice (?:drop|cut)\b|\b(?:is|are|now) on sale\b|\bon sale (?:for|at|right)\b"
    rf"|\b(?:for|just|only|down to|drops to|under) (?:just |only )?{_PRICE}(?: today| right now| at \w+|!|$)"
    rf"|\b(?:get|grab|snag|score|nab)\b.{{0,80}}{_PRICE}|\b(?:republic day|prime day|black friday|amazon|winter|january) sales?\b"
    r"|\bdiscount(?:ed|s)?\b.{0,40}\b(?:amazon|flipkart|walmart|best buy)\b|\blifetime (?:subscription|license|access)\b"
    r"|[$£€] ?\d.{0,30}\b(?:at|on|na|no) (?:amazon|walmart|best buy|magalu|mercado livre)\b"
    r"|\b(?:is|are) hiring\b"
    r"|\bcupo(?:m|ns)\b|\bem (?:oferta|promocao)\b|\d+ ?% de desconto|\bmenor preco\b|^ofertas?(?::| do dia)|\bachados\b",
    "puzzle": r"\bhints?\b.{0,40}\banswers?\b|\banswers?\b.{0,40}\bhints?\b|\b(?:crossword|sudoku|puzzle) (?:no|answers?|clues?)\b"
    r"|\btoday's\b.{0,40}\b(?:hints?|answers?)\b|\b(?:hints?|answers?|solutions?|clues)(?: and \w+)? (?:for|today)\b.{0,30}\d"
    r"|\bhoroscop|\bpalavras cruzadas\b|\bresultado d[ao] (?:loto|mega|quina)\w*",
    "roundup": r"^(?:the |our )?(?:\d+ )?best\b(?! buy)|\b\d+ (?:best|coolest|top|favou?rite|weirdest|must-have)\b"
    r"|\bthe best\b.{0,60}\b(?:of|for|in|at) (?:\w+ )?20\d\d\b|\b(?:buying|gift|buyer's) guide\b|\bbest of\b"
    r"|\b(?:to|can|should) (?:actually |already )?buy\b(?: right now| now| today| in 20\d\d|$)|\btop (?:\d+|picks)\b"
    r"|^(?:[oa]s )?(?:\d+ )?melhores\b|\b\d+ melhores\b",
    "list": r"^(?:the |these |os |as )?(?:\d\d?|five|six|seven|ten|cinco|dez) (?:\w+ ){0,4}\w+s (?:to|you|that|for|i|we|para|que)\b"
    r"|^everything\b|\ball the\b|\bhighlights\b|\brecap\b|\bround-?up\b|\bthe biggest\b|\bdestaques\b",
    "guide": r"\bhow to\b|\bwhere to\b|\btips\b|^how i\b|^i\b|\byour\b|^como\b|\bonde assistir\b|\bsaiba como\b|\bdicas\b",
    "review": r"\breview\b|\bhands-on\b|\bi (?:tried|tested|saw)\b|\bvs\.? |\banalise\b|\btestamos\b",
    "live": r"\blive\b(?::|$| updates| blog)|\bas it happened\b|\bbriefing\b|\bnewsletter\b|\bpodcast\b"
    r"|\bao vivo\b|\bem direto\b|\bao minuto\b|\bas noticias d|\bnoticiario\b|^\d\d?h\b",
    "opinion": r"\?|^(?:why|how|what|who|opinion|analysis|por que|porque|opiniao|o que|quem|entenda)\b| \| ",
}
_COMPILED = {name: re.compile(pattern) for name, pattern in _PATTERNS.items()}
GENRES = tuple(_PATTERNS)


def genres(headline: str) -> list[bool]:
    folded = fold(headline)
    return [bool(pattern.search(folded)) for pattern in _COMPILED.values()]


def is_filler(headline: str) -> bool:
    """A deal, a puzzle hint or a shopping round-up: widely published, but not news."""
    folded = fold(headline)
    return any(_COMPILED[name].search(folded) for name in ("deal", "puzzle", "roundup"))
