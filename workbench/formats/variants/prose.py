"""Finding the rules that a setter gives only in words.

This goes by keywords, so it cannot see that words give a clue another meaning. It errs towards a warning.
"""

import re
from collections.abc import Iterator

from strategies import Rules

MOST_SEARCHED = 20_000  # characters that are looked at

# Words that name a rule, and the classes or kinds of house that could be it
_NAMES = {
    r"knight|马步|无马": "AntiKnight",
    r"\bkings?\b|antiking|王步|无缘": "AntiKing",
    r"thermo|温度计": "Thermometer",
    r"\barrows?\b|箭头": "Arrow DoubleArrow LittleKiller Fortress GreaterThan",
    r"\bcage|\bkiller|杀手|虚线框": "Cage Sum LittleKiller",
    r"little killer": "LittleKiller",
    r"kropki|(?:white|black) dot|[黑白]点": "Difference Ratio NonConsecutive NoRatio",
    r"renban": "Renban",
    r"whisper": "Whisper",
    r"palindrom|回文": "Palindrome",
    r"sandwich|三明治": "Sandwich",
    r"\bx-?sums?\b": "XSum",
    r"skyscraper|摩天": "Skyscraper",
    r"quadruple": "Quadruple",
    r"between line": "Between",
    r"lockout": "Lockout",
    r"entrop": "Entropic",
    r"\bmodul": "Modular",
    r"zipper": "Zipper",
    r"nabner": "Nabner",
    r"region[- ]sum": "RegionSumLine",
    r"\bclon": "Clone SameValues",
    r"\bxv": "XV NoXV",
    r"disjoint": "group",
    r"windoku": "window ExtraRegion",
    r"fortress": "Fortress",
    r"\bindex": "Indexer",
    r"non-?consecutive|不连续": "NonConsecutive Nabner",
    r"(?:main|marked|indicated|both|long|two) diagonals?|对角线": "diagonal LittleKiller ExtraRegion",
}
# Words with which a rule that was read may be told, without its name
_LINES = "Thermometer Renban Whisper Palindrome Between Lockout Entropic Modular Zipper Nabner RegionSumLine"
_LOOKS = {
    r"\blines?\b|bulb|diamond|线": f"{_LINES} Arrow DoubleArrow diagonal",
    r"circle|圆": "Arrow DoubleArrow Quadruple Between Odd Difference Ratio",
    r"\bdots?\b|consecutive|ratio|相邻": "Difference Ratio NonConsecutive NoRatio",
    r"outside|building|clue|盘外": "LittleKiller Sandwich XSum Skyscraper",
    r"gr[ae]y|shaded|colou?red|灰|色": "ExtraRegion window region Clone SameValues Fortress Odd Even Indexer",
    r"\bodd|\beven|[奇偶]": "Odd Even",
    r"\b[xv]'?s?\b": "XV NoXV XSum",
    r"diagonal": "diagonal AntiKing LittleKiller",
    r"position|same place|位置": "group Clone Indexer",
    r"greater|larger|smaller|less|higher|lower|inequalit|[大小]于": "GreaterThan Fortress Thermometer",
    r"\barea|dashed|dotted": "Cage Sum ExtraRegion",
}
_ABOUT_DIGITS = re.compile(
    r"digit|number|\bcells?\b|\bsums?\b|total|adjacent|neighbo|\br\dc\d|constraint|\brows?\b|column|\bbox"
    r"|\b(?:must|cannot|may not)\b|\btouch|\bprimes?\b|\bdiffers?\b|consecutive|\bproduct\b|multipl[ey]"
    r"|ziffer|zahl|zelle|chiffre|cijfer|\bcifr|d[ií]gito|n[uú]mer[oi]|celda|casilla|casell|c[eé]lula"
    r"|[^\0-\u036f\u2000-\u2bff\U0001f000-\U0001ffff\ufe0f]{4}"
)
_PLAIN_WORDS = set(
    """
    a all also an and any appear appears applies apply are as be block blocks bold box boxes by can cannot
    cell cells classic column columns constraint constraints contain contains digit digits do does e each
    empty enter every exactly fill for from grid has have however i ie in indicated into irregular
    irregularly is it its jigsaw marked may must n no normal not number numbers of once one only or outlined
    per place put region regions regular repeat repeated repeating repeats row rows rules same shaped so
    square squares standard such sudoku that the there through time to twice usual with within without x
    """.split()
)
# Plain words that give or lift a rule all the same
_DEPARTURE = re.compile(
    r"(?<!no digit )(?<!no digits )(?<!no number )\b(?:may|can) (?:repeat|be repeated)|\bnot apply"
    r"|\b(?:row|column|box) \d+\b(?! ?(?:-|–|to|through))"
)
_NO_NEGATIVE = re.compile(
    r"no negative|necessarily (?:been )?(?:all )?(?:given|shown|marked|drawn|present|indicated)"
)
_PLAIN_CHINESE = re.compile(
    "(?:标准|普通|经典|数独|规则|适用|将|把|在|空格|数字|填入|使得?|每一?|[行列宫个内中的和与到至均都]|不重复|恰好|出现|一次|区域|粗线|[\\W\\d_x])+"
)


def unread_prose(prose: str, rules: Rules) -> Iterator[str]:
    """A phrase for each paragraph that seems to give a rule which the puzzle does not have.

    >>> print(*unread_prose("Normal rules apply. Cells a knight's move apart differ.", Rules.boxed(3, 3)))
    the words "Cells a knight's move apart differ."
    """
    kinds = {kind.__name__ for kind in map(type, rules.constraints)} | {house.kind for house in rules.houses}
    present = [words for words, its in (_NAMES | _LOOKS).items() if not kinds.isdisjoint(its.split())]
    absent = [words for words in _NAMES if words not in present]
    for paragraph in prose[:MOST_SEARCHED].splitlines():
        is_on_a_clue = False
        for sentence in re.split(r"(?<=[.!?])\s+|(?<=。)", paragraph):
            words = re.sub(r"https?://\S+", "", sentence).lower()
            is_on_a_clue = is_on_a_clue or _mentions(words, present)
            if _mentions(words, absent) or not (is_on_a_clue or _is_harmless(words)):
                told = sentence.strip(" -*•\t")
                yield f'the words "{told if len(told) <= 60 else told[:57].rstrip() + "..."}"'
                break
    if len(prose) > MOST_SEARCHED:
        yield "the rest of a very long text"


def _is_harmless(words: str) -> bool:
    if not words.isascii() and _PLAIN_CHINESE.fullmatch(words):
        return True
    is_plain = _PLAIN_WORDS.issuperset(re.findall(r"[^\W\d_]+", words))
    if _DEPARTURE.search(words):
        return False
    return is_plain or not _ABOUT_DIGITS.search(words) or bool(_NO_NEGATIVE.search(words))


def _mentions(words: str, keywords: list[str]) -> bool:
    return any(re.search(keyword, words) for keyword in keywords)
