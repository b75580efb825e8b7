"""What one sentence says about single cells, in English or Chinese."""

import functools
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from strategies import Candidate, Cell, Position, Rules


class Stance(Enum):
    ASSERTED = auto()  # so is a guess that the text keeps
    UNCLEAR = auto()  # it follows an "if", and may be the conclusion
    SUPPOSED = auto()  # withdrawn, or only a condition


@dataclass(frozen=True, slots=True)
class Claim:
    """This says that a cell holds one of some digits. `r1c1<>5` allows all but the 5."""

    cell: Cell
    digits: frozenset[int]
    is_denial: bool = False  # it was told by the digits that it rules out
    line: int = 1
    stance: Stance = Stance.ASSERTED
    lead: str = ""  # the words since the last line that placed a digit
    settles: bool = False  # the text has just supposed something of this cell

    @property
    def placed(self) -> int:
        """Return the digit that it places, or 0."""
        return 0 if self.is_denial or len(self.digits) != 1 else min(self.digits)

    def ruled_out_in(self, position: Position) -> list[Candidate]:
        """List the candidates of its cell that it denies."""
        return [Candidate(self.cell, digit) for digit in position.candidates[self.cell] - self.digits]

    def is_shown_by(self, position: Position) -> bool:
        """Tell whether it adds nothing to a board, given that it is true."""
        return bool(position.digits[self.cell]) or not (self.placed or self.ruled_out_in(position))

    def text(self, rules: Rules) -> str:
        digits = set(rules.digits) - self.digits if self.is_denial else self.digits
        faces = ",".join(str(rules.face(digit)) for digit in sorted(digits))
        return f"{rules.cell_name(self.cell)}{'<>' if self.is_denial else '='}{faces}"


# Each cell's name is replaced by one private character, so the patterns below need know no notation.
_FIRST = 0xE000
_NUMERALS = {sign: str(number) for number, sign in enumerate("一二三四五六七八九", 1)}
_N = f"([0-9]{{1,2}}|[{''.join(_NUMERALS)}])"
_NAMES = re.compile(
    rf"(?<![a-z0-9])(?:r(?:ow[:=]?)? ?{_N}(?:,| and)? ?c(?:ol(?:umn|\.)?[:=]?)? ?{_N}"
    rf"|col(?:umn)? {_N}(?:,| of) row {_N})(?![0-9])"
    rf"|第? ?{_N} ?行[,的]? ?第? ?{_N} ?列|(?<![0-9])\( ?{_N} ?, ?{_N} ?\)",
    re.IGNORECASE,
)
_LETTERED = re.compile(r"\b[A-Y][0-9]{1,2}\b")
_MARKUP = re.compile(
    r"\\(?:text|math|box|oper)[a-z]*|\\[(),;\[\]]|[*$`_{}\\\ue000-\uf8ff]|\"(?=:)|(?<=[{,:] )\"|(?<=[{,:])\""
)
_SIGNS = {
    "≠": re.compile(r"\\neq?\b|!=|<>|=/="),
    "→": re.compile(r"\\(?:to|[Rr]ightarrow|implies)\b|[-=]>|⇒"),
    "∈": re.compile(r"\\in\b"),
    "'": re.compile("’"),
    " ": re.compile(r"</?[A-Za-z_]{1,20}>|^>+", re.MULTILINE),  # tags and quotations compare nothing
}

_C = "[\ue000-\uf8ff]"
_CELLS = rf"{_C}(?>(?:, ?(?:and |or |nor )?| and | or | nor | ?[、和与或] ?){_C}){{0,40}}+"
_ADVERBS = r"(?:(?:also|now|then|thus|therefore|still|both|all|each|definitely|clearly|actually|indeed) )*"
_IS = (
    rf"(?:is|are|was|were|equals|becomes|gets|takes|holds|contains|has candidates:?"
    r"|'s only (?:candidate|option) is|candidates(?::| are)|, ?(?:value|digit)[:=]"
    rf"|(?:must|should|will|would|has to|have to|needs to|can only|is forced to) {_ADVERBS}"
    r"(?:be|hold|contain|take)"
    rf"|to be|[=:]?=|∈|→|:|(?:[就也则都]|只能|必须|必然|一定|应该?|只可能)*(?:是|为|填入?|等于)"
    r"|的候选数(?:是|为|只有|:))"
)
_IS_NOT = (
    r"(?:≠|(?:is|are|was|were)(?: not|n't)"
    r"|(?:cannot|can't|can not|must not|could not|couldn't) (?:be|hold|contain)"
    r"|[就也则都]?不(?:能|可能|可以)?(?:是|为|填入?|等于))"
)
_PLACES = r"plac(?:e|ing)|put(?:ting)?|enter|write|fill in|(?<=try )"
_DETERMINERS = "an?|the|either|only|both|digits?|numbers?|values?|candidates?|数字|候选数"
_GOES = (
    r"(?:(?:must|can only|has to|should) (?:go|be placed|be)|goes|belongs|fits only|only fits)"
    r" (?:in|at|into) (?:cell )?"
    r"|(?:只能|必须|应该?)(?:填在|放在|填入|在) ?|[填放]在 ?"
)
_MEASURE = (
    r" ?(?:[+×x/-] ?[0-9\ue000-\uf8ff]|\.[0-9]"
    r"|(?:or )?(?:more|less|greater|larger|smaller|higher|lower)\b"
    r"|times|cells|apart|away|plus|minus|candidates|options|of\b|[个倍格])"
)
_SUBJECT = r" ?(?:is|goes|must|can|fits|has|already|appears|只能|必须|已)"
_IS_OF_A_GROUP = re.compile(
    rf"(?:[+×−=<>/]|{_C} ?-|(?:sum|total|difference|product|ratio) (?:of|between)|plus|minus"
    rf"|\b(?:one|either) of|\bcage(?: {_C})+"
    r"|\b(?:row|column|box|region|cage|line) (?:of|with|containing|through)) ?$"
)
_NEGATES = re.compile(
    r"(?:(?:\bnot|n't) (?:true that|the case that|have)|\bnot|\bcannot|n't|\bneither|\bnone of"
    r"|\b(?:rul(?:es?|ing) out|eliminat(?:es?|ing))|不可?[能以][把将]?|排除) ?$"
)
_IS_UNTRUE = re.compile(r" ?(?:(?:is|was|must be) (?:false|wrong|incorrect|ruled out)\b|是错)")
_OBJECT = re.compile(r"\b(?:in|at|from|of|sees|with|and|by) $")
_ASIDE = r"(?: ?\([^()]{0,40}\))?"


def with_cells(text: str, rules: Rules) -> str:
    """Return a text without its markup, and with one character for each cell that it names."""

    def named(match: re.Match[str]) -> str:
        row, column = (int(_NUMERALS.get(each, each)) - 1 for each in match.groups() if each)
        row, column = (column, row) if match[3] else (row, column)
        return chr(_FIRST + rules.cell_at(row, column)) if rules.has_place(row, column) else "?"

    def parsed(match: re.Match[str]) -> str:
        try:
            return chr(_FIRST + rules.parse_cell(match[0]))
        except ValueError:
            return match[0]

    text = unicodedata.normalize("NFKC", text)
    for sign, spellings in _SIGNS.items():
        text = spellings.sub(sign, text)
    text, count = _NAMES.subn(named, _MARKUP.sub("", text))
    if rules.extras:
        names = "|".join(re.escape(each.name) for each in rules.extras)
        text = re.sub(rf"\b(?:{names})[0-9]*\b", parsed, text)
    return text if count else _LETTERED.sub(parsed, text)  # beside r1c1, C4 would be a column


class _Grammar:
    """These are the ways to say that a cell holds a digit, for one set of symbols."""

    def __init__(self, symbols: str, lowest: int) -> None:
        self._every = frozenset(range(1, len(symbols) + 1))
        self._digits = {str(digit + lowest - 1): digit for digit in self._every}
        self._digits |= {symbol.lower(): digit for digit, symbol in enumerate(symbols, 1)}
        either = "|".join(sorted(self._digits, key=len, reverse=True))
        self._digit = re.compile(one := rf"(?<![0-9a-z])(?:{either})(?![0-9a-z'])")
        item = rf"{one}(?:–{one})?"
        joint = " ?[,/、或和] ?(?:or |and )?| or | and | nor | "
        some = rf"(?P<digits>{item}(?>(?:{joint}){item}(?!{_SUBJECT})){{0,25}}+)"
        some = rf"(?:(?:{_DETERMINERS}) ?){{0,3}}{some}"
        cells = f"(?P<cells>{_CELLS})"
        subject = f"{cells}{_ASIDE} ?{_ADVERBS}"
        working = r"(?:[0-9][-0-9+−×() ]{2,60}= ?)?"
        lone = rf"(?P<cells>{_C})(?! ?(?:[/或、]|or\b|(?:, ?|and ){_C}(?:,| or|\.|$)))"
        statements = [
            rf"{subject}(?P<verb>{_IS}) ?{_ADVERBS}{working}\[?{some}(?!{_MEASURE})",
            rf"\b(?:{_PLACES}) ?{some} (?:in|at|into) (?:cell )?{lone}",
            rf"\b(?:leav(?:es|ing)|forc(?:es|ing)|gives(?: us)?) {some} (?:for|in|at|into) (?:cell )?{lone}",
            rf"\bonly {some} (?:fits|can go|works|remains) (?:in|at|for) (?:cell )?{lone}",
            rf"\b(?:set|fill) (?:cell )?{lone} (?:to|with) {some}",
            rf"(?P<digits>{one}) ?(?:{_GOES}){lone}",
            rf"\b(?:naked|hidden) single:? (?P<digits>{one}) (?:in|at) {lone}",
            rf"\bonly (?:place|spot|cell|position) (?:left )?for {some}[ -~]{{0,30}} is {lone}",
        ]
        denials = [
            rf"{subject}(?P<verb>{_IS_NOT}) ?{some}(?!{_MEASURE})",
            rf"(?:\b(?:remov|eliminat)(?:e|es|ing) |(?P<more>; )){some} from {cells}",
            rf"{some} (?:cannot|can't) (?:go|be) (?:in|at) {cells}",
            rf"{cells} ?[中里]?(?:删除|删去|排除|去掉) ?{some}",
            rf"(?:删除|删去|排除|去掉|(?P<more>;)) ?{cells} ?[中里]?的 ?{some}",
        ]
        self._forms = [(re.compile(form), form in denials) for form in (*statements, *denials)]

    def claims(self, sentence: str, line: int) -> Iterator[tuple[int, int, Claim]]:
        """Yield each with where its words start and end."""
        for form, is_denial in self._forms if re.search(_C, sentence) else ():
            has_begun = False
            for match in form.finditer(sentence):
                if match.groupdict().get("more") and not has_begun:
                    continue
                has_begun, digits = True, self._listed(match["digits"])
                denies = is_denial != _is_negated(match)
                for cell in _cells_meant(match, is_denial, len(digits)):
                    yield *match.span(), Claim(cell, self._every - digits if denies else digits, denies, line)

    def _listed(self, text: str) -> frozenset[int]:
        runs = (
            [self._digits[each] for each in run.split("–")]
            for run in re.findall(r"[0-9a-z–]+", text)
            if self._digit.match(run)
        )
        return frozenset(digit for run in runs for digit in range(min(run), max(run) + 1))


grammar_for = functools.lru_cache(maxsize=16)(_Grammar)


def _is_negated(match: re.Match[str]) -> bool:
    """Tell whether the words around a statement deny it, as in "we cannot put 5 in r1c1"."""
    text, (start, end) = match.string, match.span()
    return bool(_NEGATES.search(text, max(0, start - 30), start) or _IS_UNTRUE.match(text, end))


def _cells_meant(match: re.Match[str], is_denial: bool, digits: int) -> list[Cell]:
    """Cells that stand side by side need not all be the subject, as in "5 is in r1c1, r1c2 cannot be 5"."""
    listed, verb = match["cells"], match.groupdict().get("verb")
    cells = [ord(sign) - _FIRST for sign in listed if ord(sign) >= _FIRST and sign < "\uf900"]
    if not verb:
        return cells
    before = match.string[max(0, match.start() - 30) : match.start()]
    if _IS_OF_A_GROUP.search(before) or (verb in ":→" and re.match(r" ?\w", match.string[match.end() :][:2])):
        return []
    if re.search("or|或", listed.replace("nor", "")):
        return []
    if _NEGATES.search(before):
        return cells
    if len(cells) > 1 and re.search(rf", {_C}$", listed):
        return cells[-1:]
    if len(cells) > 1 and not is_denial and digits == 1 and verb != "are":
        return [] if verb != "is" else cells[-1:]
    return cells[1:] if cells[1:] and _OBJECT.search(before) else cells
