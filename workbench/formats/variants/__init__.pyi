from .detection import (
    links_to_a_variant as links_to_a_variant,
    looks_like_variant as looks_like_variant,
    variant_in_json as variant_in_json,
    variant_in_text as variant_in_text,
    variants_at as variants_at,
)
from .editors import Remarks as Remarks, with_prose_checked as with_prose_checked
from .fpuzzles import read_fpuzzles as read_fpuzzles
from .iss_text import are_items as are_items, are_loose_items as are_loose_items, with_items as with_items
from .killer_codes import (
    read_long_killer as read_long_killer,
    read_short_killer as read_short_killer,
    read_sumocue as read_sumocue,
)
from .links import read_link as read_link
from .overlapping import overlapping_at as overlapping_at
from .solo import read_solo as read_solo, read_solo_save as read_solo_save
from .sudoku_bench import read_record as read_record
from .sudoku_maker import read_sudoku_maker as read_sudoku_maker
from .sudokupad import read_sudokupad as read_sudokupad
