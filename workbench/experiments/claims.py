"""The claims in a piece of reasoning, and which of them are only supposed."""

import itertools
import re
from dataclasses import dataclass, replace

from strategies import Cell

from ..puzzles.puzzle import Puzzle
from .statements import Claim, Stance, grammar_for, with_cells

DEEPEST = 40  # open suppositions; an older one counts as kept
LONGEST_LEAD = 2000  # characters before a claim, in which a technique may be named

_SENTENCE = re.compile(r"(?>[^.!?。]|\.(?=\S))++[.!?。]?")
_GUESS = (
    r"suppos(?:e|ing)|assum(?:e|ing)|tr(?:y|ying)|guess(?:ing)?|test(?:ing)?"
    r"|let(?:'s say)?|(?:case|option|branch) \w{1,2}"
)
_FILLER = (
    r"(?>[ :,]|that|not|cannot|can't|instead|first|now|we|i|cell|for contradiction|setting|set|with"
    r"|先|在|把|将)*+"
)
_OPENS = re.compile(
    rf"(?:(?P<guess>\b(?:{_GUESS})|假设|假定|尝试|试试|试|猜测?|情[况形] ?\w)"
    rf"|\b(?:if|when|whether|unless|otherwise|either|maybe|perhaps)|如果|若|要是|也许|要么|否则){_FILLER}$"
)
_IS_A_CONDITION = re.compile(
    r"\)? ?(?:\?|would\b|leads? to|gives a contra|is (?:impossible|not possible)|会|不成立)"
)
_IS_REFUTED = re.compile(r" ?(?:fails|contradicts|conflicts|violates|(?:causes|creates) a con|[✗✘❌])")
_WITHDRAWS = re.compile(
    r"(?<!no )(?<!for )(?<!without )(?<!without a )(?<!without any )(?<!没有)(?<!无)(?<!不)"
    r"(?:contradict|conflict|clash|violat|矛盾|冲突)|backtrack|dead.end|n(?:o|')t work|\bfails\b|\bundo\b"
    r"|(?:this|that|which|it)(?: is|'s) (?:impossible|invalid|wrong|not possible)"
    r"|no (?:candidates?|place|valid)"
    r"|(?:supposition|assumption|guess) (?:is|was|must be) (?:false|wrong)|回溯|不成立|撤销|行不通|无处可"
)
_JOINS_CASES = re.compile(
    r"either way|in (?:both|all|either|each|every|any) cases?|无论|不论|两种情况|每种情况"
)
_OR = re.compile(r"[ ,”“\"]*(?:or(?: else)?|或者?|要么)[ ,”“\"]*")
_ONE_OF = re.compile(r"at least one of|cannot both hold|至少有一个成立")
_CONCLUDES = re.compile(r"\b(?:so|thus|therefore|hence)\b|所以|因此|故")
_GOES_ON = re.compile(r"\s*(?:[-•→]|then\b|th(?:is|at)\b|but\b|now\b|那么|则|于是|但|这)", re.IGNORECASE)


def claims_in(text: str, puzzle: Puzzle) -> list[Claim]:
    """Return the claims about single cells, in order. Other statements are passed over.

    >>> puzzle = Puzzle("." * 81)
    >>> [claim.text(puzzle.rules) for claim in claims_in("R3C4 must be 7, so 第1行第2列不能是5。", puzzle)]
    ['r3c4=7', 'r1c2<>5']
    """
    reader = _Reader()
    grammar = grammar_for(puzzle.symbols, puzzle.rules.lowest)
    for number, line in enumerate(with_cells(text, puzzle.rules).split("\n"), 1):
        reader.begin_line(line)
        for sentence in _SENTENCE.findall(" ".join(line.lower().split())):
            reader.read(sentence, sorted(grammar.claims(sentence, number), key=lambda each: each[0]))
    return reader.claims


def _supposed(claim: Claim) -> Claim:
    return claim if claim.stance is Stance.SUPPOSED else replace(claim, stance=Stance.SUPPOSED)


@dataclass
class _Supposition:
    start: int  # the place of its claim
    is_guess: bool  # it stands until it is withdrawn, whereas an "if" ends with its paragraph


class _Reader:
    """This follows which suppositions are open, sentence by sentence."""

    def __init__(self) -> None:
        self.claims: list[Claim] = []
        self._open: list[_Supposition] = []
        self._lead, self._tried = "", set[Cell]()
        self._withdrawn_at, self._has_placed = 0, False

    def begin_line(self, line: str) -> None:
        if line.strip() and not line.startswith(" ") and not _GOES_ON.match(line):
            self._end_conditions()
            if self._has_placed:
                self._lead, self._has_placed = "", False

    def read(self, sentence: str, found: list[tuple[int, int, Claim]]) -> None:
        self._lead = f"{self._lead} {sentence}"[-LONGEST_LEAD:]
        gaps = (sentence[one[1] : other[0]] for one, other in itertools.pairwise(found))
        if found and (_ONE_OF.search(sentence) or any(map(_OR.fullmatch, gaps))):
            self.claims += [_supposed(claim) for *_, claim in found]
            return
        first, done, is_conditional, is_refuting = len(self.claims), 0, False, False
        for start, end, claim in found:
            between, done = sentence[done:start], max(done, end)
            is_refuting = self._heed(between) or is_refuting
            if is_refuting and _CONCLUDES.search(between):
                is_refuting = is_conditional = False
            opening = _OPENS.search(between[-60:])
            if opening or _IS_A_CONDITION.match(sentence, end):
                is_guess = bool(opening and opening["guess"]) and not claim.is_denial
                self._drop_denied(claim)
                self._open = [*self._open[1 - DEEPEST :], _Supposition(len(self.claims), is_guess)]
                self._tried.add(claim.cell)
                is_conditional, is_refuting = not is_guess, False
            elif not (is_conditional or is_refuting):
                self._drop_denied(claim)
            is_unclear = any(not each.is_guess for each in self._open)
            stance = Stance.UNCLEAR if is_unclear else Stance.ASSERTED
            if is_conditional or is_refuting or _IS_REFUTED.match(sentence, end):
                stance = Stance.SUPPOSED
            settles = claim.cell in self._tried and not (opening or is_conditional)
            self.claims.append(replace(claim, stance=stance, lead=self._lead, settles=settles))
        self._heed(sentence[done:])
        if any(each.placed and each.stance is not Stance.SUPPOSED for each in self.claims[first:]):
            self._has_placed = True

    def _heed(self, words: str) -> bool:
        """Tell whether some words between claims withdraw a supposition."""
        if _JOINS_CASES.search(words) and self._open:
            self._withdraw(len(self._open) - 1)
            self._end_conditions()
        elif _WITHDRAWS.search(words) and self._open and len(self.claims) > self._withdrawn_at:
            self._withdraw(len(self._open) - 1)
            return True
        return False

    def _drop_denied(self, claim: Claim) -> None:
        """To say otherwise of a supposed cell is to withdraw the supposition."""
        for depth, each in enumerate(self._open):
            supposed = self.claims[each.start]
            if supposed.cell == claim.cell and supposed.digits.isdisjoint(claim.digits):
                return self._withdraw(depth)
        return None

    def _withdraw(self, depth: int) -> None:
        start, self._withdrawn_at = self._open[depth].start, len(self.claims)
        self.claims[start:] = map(_supposed, self.claims[start:])
        del self._open[depth:]

    def _end_conditions(self) -> None:
        self._open = [each for each in self._open if each.is_guess]
