"""Finding the rules that a setter gives only in words.

A sentence is known by its topics, such as a line, a sum or the number 5. It tells of a clue that the
puzzle has if our own words for that clue have all the same topics. Any other sentence that speaks of
digits may be a rule, unless it gives the usual ones.
"""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from strategies import Constraint, Distinct, Rules
from strategies.relations import relations_in
from strategies.variants import NonConsecutive, is_jigsaw
from strategies.variants.clue import Form, form_of, noun_for

from ...language import Language, Wording
from ...language.rule_words import clues_by_words, rules_in_words
from ...puzzles.clue_table import VARIETIES, variety_of

MOST_SEARCHED = 20_000  # characters that are looked at

_LOOKS = {  # by which a sentence points at a clue
    "line": r"\blines?\b|stripe|(?<!对角)(?<![粗虚])线",
    "bulb": r"\bbulb",
    "diamond": "diamond|菱",
    "circle": "circle|圆|圈",
    "dot": r"\bdots?\b|◯|[黑白]点",
    "white dot": r"(?:white|open|hollow) (?:kropki )?dot|白点",
    "black dot": r"(?:black|filled|solid) (?:kropki )?dot|黑点",
    "arrow": r"\barrows?\b|箭",
    "pill": r"\bpills?\b",
    "cage": r"\bcage|dashed|dotted|- - -|虚线|笼",
    "outside": r"outside (?:of )?the grid|outside clue|盘外",
    "shaded": r"shaded|(?:gr[ae]y|colou?red|highlighted) (?:cell|area|region)|阴影|灰色?[格区]",
    "square": r"(?:gr[ae]y|shaded|filled|bordered|in an?) squares?",
    "letter": r"\b(?:an x|a v|the x|[xv]'?s|x and v)\b",
    "sign": r"(?:than|inequality) (?:sign|symbol)|不等号",
    "diagonal": r"diagonal(?!ly)|sudoku.?x\b|x.sudoku|对角",
    "window": r"windoku|hyper|window|窗",
    "group": r"disjoint|positions?\b|same places?|位置",
}
_CLUES = "(?:cage|circle|bulb|arrow|line|thermo|thermometer|dot)"
_ALL_GIVEN = (
    r"\ball (?:[\w']+ ){0,5}(?:are|have been) (?:given|shown|marked)"
    r"|\bevery possible (?:[\w']+ ){0,5}is (?:given|shown|marked)"
)
_MEANINGS = {
    "sum": r"\bsum|\badds?\b|total|[之的总]和|和[为是等]|相加",
    "consecutive": r"consecutive|连续",
    "difference": r"differ(?:s|ing|ence)?\b|差",
    "ratio": r"ratio\b|double|twice (?:the|as)|\bhalf\b|倍",
    "adjacent": r"adjacent|neighbo|touch|orthogonal|successive|sequential|contiguous|an edge|next to|相邻",
    "diagonally": "diagonally",
    "odd": r"\bodd\b|parity|奇",
    "even": r"(?<!^)\beven\b(?! (?:if|though|when|so|more)\b)|^even (?:digit|number|cell)|parity|偶",
    "falling": r"(?:decreas|descend)(?!.*(?:to(?:wards?)? the bulb|from the tip))|递减",
    "at most": r"at most|or (?:less|fewer)(?! than)|no more than|至多|不超过",
    "denied": r"(?:\bnot|n't|never|cannot) (?:\w+ )?(?:consecutive|sum|add|total|increase)|non-?consec"
    r"|(?:\bnot|n't|never|cannot) (?:be )?in a",
    "among clues": rf"(?:no two|all|every) (?:\w+ )?{_CLUES}s\b.*(?:same|different|equal|unique) "
    rf"|(?:any other|another|how many) {_CLUES}|same (?:amount|step)|one (?:more|less) than",
    "two digits": r"(?:two|three|\d)[- ]digit number",
    "between": r"between (?!them|cells)",
    "order": r"(?:in|de)creas|ascend|(?<!or )(?:greater|larger|smaller|less\b|higher|lower|taller)|exceed"
    "|递[增减]|[大小]于",
    "class": r"\b(?:low|high)\b",
    "remainder": "remainder|residue|divi[ds]|余",
    "stay": r"\bslow\b|stay the same",
    "may repeat": r"(?<!no digit )(?<!no digits )(?<!no number )\b(?:may|can) (?:repeat|be repeated)"
    "|可以?重复",
    "no repeat": r"(?:\bnot|n't|never|cannot|non-?|no|without) ?(?:be )?repeat|unique|distinct|不能?重复",
    "all given": f"{_ALL_GIVEN}|negative constraint"
    r"|(?:no|without an?) (?:dot|x or v|symbol)|(?:every|all) possible"
    r"|no other (?:\w+ )?(?:neighbo|adjacent|pair)",
    "no boxes": r"no (?:regions|boxes)",
    "unknown": r"product|multipl(?:y|i|es? of)|prime|\bliars?\b|\blying|\ba lie\b|\bwrong\b|\bfalse\b|off by"
    r"|magic|queen|bishop|taxicab|\bfog|snake|\bloop|yin|average|toroid|\bwrap|not apply|except|unless"
    r"|doubler|negator|cipher|global|\br\dc\d|\b(?:row|column|box) \d+\b(?! ?(?:-|–|to|through))|积|质数",
}
_NAMES = {each.keywords: each.keywords for each in VARIETIES.values() if each.keywords}
_TOPICS = _LOOKS | _MEANINGS | _NAMES
# What setters also say of a clue, beside the topics of our own words
_ALSO: dict[str, set[str | int]] = {
    Form.LINE: {"line"}, Form.EDGE: {"adjacent", "between"}, Form.CORNER: {"adjacent"}, Form.CELL: {"shaded"},
    "Arrow": {"bulb"}, "PillArrow": {"bulb", "circle", "two digits"}, "AntiKing": {"adjacent", "diagonally"},
    "Between": {"order"}, "Zipper": {"odd", "even"}, "Lockout": {"between", "order"}, "Ratio": {1, 2},
    "Difference": {1, "difference"}, "Nabner": {"denied"}, "Thermometer": {"circle"},
    "Maximum": {"order"}, "Minimum": {"order"}, "Skyscraper": {"order"},
}  # fmt: skip

_ASIDE = re.compile(r"https?://\S+|\([^()]*\)|(?:,? such as|,? e\.g\b).*|\d+ ?[x×] ?\d+|\{[^{}]*\}")
_REMARK = re.compile(
    r"\W*(?:hint|tip|solution code|difficulty|estimated|puzzle (?:number|no\b|#)|only \d+ \w+\W*$)"
)
_BLANKS_TOLD = re.compile(
    r"(?:empty|blank) (?:cells|squares) are (?:represented|marked|shown|denoted|written) (?:by|as|with) "
    r"(?:an? )?(?:0s?|zero(?:e?s)?)?\W*"
)
_TWIST = re.compile(r"same (?:cell|square|place)|marked (?:cell|square)|given.* not\b")  # made of usual words
_EXAMPLE = re.compile(r"\W*(?:so, )?(?:for (?:example|instance)|e\.?g\b|i\.?e\b|in other words|例如)")
_SOME_UNMARKED = re.compile(
    r"no negative|not all (?:\w+ ){0,2}(?:dots|x|v|symbols|clues|signs|digits have)|may satisfy|未必|不一定"
    r"|(?:not|n't) necessarily (?:\w+ ){0,2}(?:given|shown|marked|drawn|present|indicated)"
)
_GREETING = re.compile(
    r"enjoy|have fun|good luck|happy|merry|thank|congrat|dedicat|(?:set|made|created|tested|puzzle) by|^by\b"
    r"|exported from|copyright|©|feedback|welcome|hello|\bhi\b|that's it|no rules provided|please check"
    "|加油|祝|谢谢|作者"
)
_ABOUT_DIGITS = re.compile(
    r"\b(?:an?|every|each|no) \d\b(?![-.x×])|\b(?:ones|nines|values?|entries|domino\w*)\b"
    r"|digit|number|\bcells?\b|\bgivens?\b|\brows?\b|column|\bbox|region|corner|\b\ds\b"
    r"|\b(?:must|cannot|may not)\b|ziffer|zahl|zelle|chiffre|cijfer|\bcifr|d[ií]gito|n[uú]mer[oi]|celda"
    r"|casilla|casell|c[eé]lula|数字|[格行列宫]|[\u0370-\u1fff\u3040-\u30ff\uac00-\ud7ff]{4}"
)
_ABOUT_RULES = re.compile(r"\brules?\b|constraint|\banti|^\W*(?:\w+ sudoku|sudoku \w+)\W*$|规则")
_USUAL_WORDS = set(
    """
    a all already also an and any appear appears applies apply are as be block blocks bold box boxes by can
    cannot cell cells classic column columns constraint constraints contain containing contains different
    digit digits do does e each empty enter every exactly fill filled for from given grid has have however i
    ie in indicated into irregular irregularly is it its jigsaw marked may must n no normal not number numbers
    occur of once one only or ordinary outlined per place put region regions regular repeat repeated repeating
    repeats row rows rule rules same shaped so some square squares standard such sudoku that the there these
    through time to traditional twice using usual with within without x
    additional complete daily easy expert extra giant hard insert medium mini other simple special tough write
    sub subgrid subgrids
    """.split()
)
_USUAL_CHINESE = re.compile(
    r"(?:标准|普通|经典|数独|规则|适用|将|把|在|空格|数字|填入|使得?|每一?|[行列宫个内中的和与及到至均都]|不能?重复|恰好|出现|一次|区域|粗线|[\W\d_x])+"
)
_CHINESE = re.compile("[^\x00-\u2e7f]")

Topics = set[str | int]


class Unknown(NamedTuple):
    """This is a sentence that was not recognised."""

    phrase: str
    may_be_a_rule: bool


def unknown_sentences(prose: str, rules: Rules) -> Iterator[Unknown]:
    """Yield the sentences of a rules text that tell neither the usual rules nor a clue that the puzzle has.

    >>> (unknown,) = unknown_sentences("Normal rules apply. All corners are odd. Enjoy!", Rules.boxed(3, 3))
    >>> unknown
    Unknown(phrase='the words "All corners are odd."', may_be_a_rule=True)
    """
    if not prose:
        return
    known, own = _Known(rules), None
    for paragraph in filter(str.strip, prose[:MOST_SEARCHED].splitlines()):
        own = own if paragraph[:1].isspace() or _EXAMPLE.match(paragraph.lower()) else None
        for sentence in _sentences(paragraph):
            words = _ASIDE.sub("", sentence.lower().replace("’", "'"))
            is_example = own and _EXAMPLE.match(words)
            if is_example or known.is_ours(sentence) or _BLANKS_TOLD.fullmatch(words):
                continue
            if _SOME_UNMARKED.search(words):
                words = " ".join(part for part in words.split(" but ")[1:] if not _SOME_UNMARKED.search(part))
            told = sentence.strip(" -*•\t")
            phrase = f'the words "{told if len(told) <= 60 else told[:57].rstrip() + "..."}"'
            if any(map(known.lacks_rule_named_in, re.findall(r"\(([^()]*)\)", sentence.lower()))):
                yield Unknown(phrase, True)
            elif (clues := known.clues_in(words, own)) is not None:
                own = clues or own
            elif (is_rule := _may_be_a_rule(words)) or not _GREETING.search(words):
                yield Unknown(phrase, is_rule)
    if len(prose) > MOST_SEARCHED:
        yield Unknown("the rest of a very long text", True)


def says_all_given(sentence: str) -> bool:
    """Tell whether a sentence says that no mark of some kind is left out."""
    is_denied = _SOME_UNMARKED.search(sentence) or re.search(r"(?:not|necessarily) (?:all|every)", sentence)
    return bool(re.search(_ALL_GIVEN, sentence)) and not is_denied


class _Known:
    """This says what may be said of some rules."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._told = rules, clues_by_words(rules, Wording(Language.EN, rules=rules))
        houses = {house.kind for house in rules.extra_houses}
        self._usual: Topics = set() if rules.boxes else {"no boxes"}
        self._all_digits = re.compile(rf"(?<!\d)1 ?(?:[-–~到至]|to|through|thru) ?{rules.size}(?!\d)")
        self._has_own_regions = is_jigsaw(rules) or bool(houses)
        self._clues = [
            _topics_of(clue, words, rules) for words, clue in self._told.items() if clue is not None
        ]
        self._clues += [{kind, "no repeat", "line" if kind == "diagonal" else "shaded"} for kind in houses]

    def is_ours(self, sentence: str) -> bool:
        """Tell whether a sentence is among our own for these rules, in either language."""
        texts = [*self._told, *self._in_chinese] if _CHINESE.search(sentence) else self._told
        return any(sentence in text and sentence in _sentences(text) for text in texts)

    @functools.cached_property
    def _in_chinese(self) -> list[str]:
        return rules_in_words(self._rules, Wording(Language.ZH, rules=self._rules))

    def clues_in(self, words: str, earlier: Topics | None) -> Topics | None:
        """Return the topics of the clues that a sentence tells of; none for the usual rules; or else None."""
        topics = _topics_in(self._all_digits.sub("", words)) - self._usual
        if topics <= {"no repeat"} and self._is_usual(words):
            return set()
        pointers: Topics = {topic for topic in topics if isinstance(topic, str) and topic not in _MEANINGS}
        if pointers & {"white dot", "black dot"}:
            pointers -= {"dot", VARIETIES["Ratio"].keywords}
        named = [clue for clue in self._clues if clue & pointers]
        # A rule for the whole grid has no look, and a sentence may go on about the clue before it.
        others = [clue for clue in self._clues if Form.GRID in clue and topics - {"no repeat"}]
        if earlier and (topics or not _ABOUT_RULES.search(words)):
            others.append(earlier)
        choices = [set().union(*named)] if pointers else others
        return next((clue for clue in choices if topics <= clue), None)

    def lacks_rule_named_in(self, aside: str) -> bool:
        """Brackets mostly hold examples, so only a rule that they name counts."""
        named = _topics_in(aside) & {*_NAMES, "diagonal", "window"}
        return not named <= set().union(*self._clues)

    def _is_usual(self, words: str) -> bool:
        if _TWIST.search(words):
            return False
        if re.search("(?:marked|indicated) region", words) and not (self._has_own_regions or "row" in words):
            return False
        is_chinese = not words.isascii() and _USUAL_CHINESE.fullmatch(words)
        return bool(is_chinese) or _USUAL_WORDS.issuperset(re.findall(r"[^\W\d_]+", words))


def _topics_of(clue: Constraint, words: str, rules: Rules) -> Topics:
    form, keywords = form_of(clue, rules), variety_of(clue).keywords
    differs = any(isinstance(relation, Distinct) for relation in relations_in(clue))
    topics = _topics_in(f"{words} {noun_for(clue)}".lower())
    if form is not Form.GRID:
        topics.discard("all given")
    elif isinstance(clue, NonConsecutive) and clue.spared:
        topics.add("white dot")
    topics |= {form, "no repeat" if differs else "may repeat", *filter(None, [keywords])}
    return topics.union(_ALSO.get(form, ()), _ALSO.get(getattr(clue, "variety", ""), ()))


def _topics_in(words: str) -> Topics:
    return set(_matched_in(words))


@functools.lru_cache(maxsize=512)
def _matched_in(words: str) -> tuple[str | int, ...]:
    """Our own words, and many of the setters', come again in puzzle after puzzle."""
    numbers = map(int, re.findall(r"(?<!\w)[0-9]{1,2}(?![0-9])", words, re.ASCII))
    likely = {topic for needle, topic in _NEEDLES if needle in words}
    return *numbers, *[topic for topic in likely if _pattern_for(topic).search(words)]


@functools.cache
def _pattern_for(topic: str) -> re.Pattern[str]:
    """A search skips quickly to a pattern's first letter but not to a word's edge, so that is tested last."""
    return re.compile(re.sub(r"\\b([a-z])", r"\1(?<!\\w\1)", _TOPICS[topic]))


def _needles_in(pattern: str) -> list[str]:
    """List texts of which every match of a pattern has one. They are far quicker to look for.

    >>> _needles_in(r"\\blines?\\b|(?:white|open) dot|[黑白]点")
    ['line', ' dot', '点']
    """
    bare, count = re.sub(r"\\.|\[[^]]*\]", "~", pattern), 1
    while count:
        bare, count = re.subn(r"\([^()]*\)", "~", bare)
    bare = re.sub(r".(?:[?*]|\{[^}]*\})|[.+^$]", "~", bare)
    return [max(choice.split("~"), key=len) for choice in bare.split("|")]


_NEEDLES = [(needle, topic) for topic, pattern in _TOPICS.items() for needle in _needles_in(pattern)]


def _may_be_a_rule(words: str) -> bool:
    if _REMARK.match(words):
        return False
    topics = {topic for topic in _topics_in(words) if isinstance(topic, str)}
    if _GREETING.search(words):
        return bool(topics & {*_NAMES, "diagonal", "consecutive"} or (topics and _ABOUT_DIGITS.search(words)))
    return bool(topics or _ABOUT_DIGITS.search(words) or _ABOUT_RULES.search(words))


def _sentences(paragraph: str) -> list[str]:
    parts = re.split(r"(?<=[.!?])(?<![ei]\.[ge]\.)\s+|(?<=\.\))\s+|(?<=[。！])", paragraph.strip())
    return [part.strip() for part in parts if re.search(r"\w", part)]
