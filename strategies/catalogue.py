"""Every built-in technique. Ids become column names, so one never changes or changes its meaning."""

from dataclasses import replace

from .levels import level_for
from .scale import least_er
from .standard.search import Finder
from .technique import GeneralFinder, Propagator, Technique, any_rules, has_standard_houses, has_wide_rules

_Row = tuple[str, str]  # id and name


def _alone(family: str, module: str, *rows: _Row, rare: bool = False) -> list[Technique]:
    """Make techniques with a finder each, which is named after the id."""
    return [
        Technique(
            id_,
            Finder(module, id_.replace("-", "_"), rare=rare),
            name=name,
            family=family,
            level=level_for(id_),
            er=least_er(id_),
        )
        for id_, name in rows
    ]


def _variants(family: str, finder: Finder, *rows: _Row) -> list[Technique]:
    """Make techniques that share a finder, in the order of its variants."""
    return [
        Technique(
            id_, finder, name=name, family=family, level=level_for(id_), er=least_er(id_), variant=variant
        )
        for variant, (id_, name) in enumerate(rows)
    ]


def _finned(fish: str) -> list[Technique]:
    finder = Finder("modern.finned_fish", f"finned_{fish.lower().replace('-', '_')}")
    rows = ((f"{kind}-{fish}".lower(), f"{kind} {fish}") for kind in ("Finned", "Sashimi"))
    return _variants("fish", finder, *rows)


_ALL = [
    *_alone(
        "single",
        "patterns.singles",
        ("naked-single", "Naked single"),
        ("hidden-single", "Hidden single"),
    ),
    *_variants(
        "direct",
        Finder("patterns.intersections", "direct_intersection"),
        ("direct-pointing", "Direct pointing"),
        ("direct-claiming", "Direct claiming"),
    ),
    *_alone(
        "direct",
        "patterns.subsets",
        ("direct-hidden-pair", "Direct hidden pair"),
        ("direct-hidden-triple", "Direct hidden triple"),
    ),
    *_variants(
        "intersection",
        Finder("patterns.intersections", "intersection"),
        ("pointing", "Pointing"),
        ("claiming", "Claiming"),
    ),
    *_alone(
        "subset",
        "patterns.subsets",
        ("naked-pair", "Naked pair"),
        ("hidden-pair", "Hidden pair"),
        ("naked-triple", "Naked triple"),
        ("hidden-triple", "Hidden triple"),
        ("naked-quad", "Naked quad"),
        ("hidden-quad", "Hidden quad"),
    ),
    *_alone(
        "fish",
        "patterns.fish",
        ("x-wing", "X-wing"),
        ("swordfish", "Swordfish"),
        ("jellyfish", "Jellyfish"),
    ),
    *_alone(
        "wing",
        "patterns.wings",
        ("xy-wing", "XY-wing"),
        ("xyz-wing", "XYZ-wing"),
    ),
    *_variants(
        "uniqueness",
        Finder("patterns.rectangles", "unique_rectangle", all_at_once=True),
        ("unique-rectangle-1", "Unique rectangle type 1"),
        ("unique-rectangle-2", "Unique rectangle type 2"),
    ),
    *_variants(
        "uniqueness",
        Finder("patterns.unique_loops", "unique_loop"),
        ("unique-loop-1", "Unique loop type 1"),
        ("unique-loop-2", "Unique loop type 2"),
        ("unique-loop-3", "Unique loop type 3"),
        ("unique-loop-4", "Unique loop type 4"),
    ),
    *_variants(
        "uniqueness",
        Finder("patterns.bug", "bug"),
        ("bug-1", "BUG type 1"),
        ("bug-2", "BUG type 2"),
        ("bug-3", "BUG type 3"),
        ("bug-4", "BUG type 4"),
    ),
    *_alone(
        "exclusion",
        "patterns.aligned",
        ("aligned-pair", "Aligned pair exclusion"),
        ("aligned-triplet", "Aligned triplet exclusion"),
    ),
    *_alone("chain", "chains.alternating", ("forcing-chain", "Forcing chain")),
    *_variants(
        "chain",
        Finder("chains.static", "static_chain"),
        ("se-cycle", "Bidirectional cycle"),
        ("se-forcing-chain", "Self-refuting chain"),
    ),
    *_alone(
        "chain",
        "chains.forcing",
        ("nishio", "Nishio"),
        ("multiple-chain", "Multiple forcing chain"),
        ("dynamic-chain", "Dynamic forcing chain"),
    ),
    *_alone(
        "chain",
        "chains.nested",
        ("dynamic-plus-chain", "Dynamic chain with patterns"),
        ("nested-chain", "Nested forcing chain"),
        ("nested-multiple-chain", "Nested multiple chain"),
        ("nested-dynamic-chain", "Nested dynamic chain"),
        ("doubly-nested-chain", "Doubly nested chain"),
        rare=True,
    ),
    *_alone(
        "single-digit",
        "modern.short_chains",
        ("skyscraper", "Skyscraper"),
        ("two-string-kite", "Two-string kite"),
        ("empty-rectangle", "Empty rectangle"),
    ),
    *_alone("wing", "modern.short_chains", ("w-wing", "W-wing")),
    *_alone(
        "colouring",
        "modern.colouring",
        ("remote-pair", "Remote pair"),
        ("simple-colouring", "Simple colouring"),
    ),
    *_finned("X-wing"),
    *_finned("swordfish"),
    *_finned("jellyfish"),
    *_variants(
        "uniqueness",
        Finder("modern.rectangles", "guarded_rectangle"),
        ("unique-rectangle-3", "Unique rectangle type 3"),
        ("unique-rectangle-4", "Unique rectangle type 4"),
        ("unique-rectangle-5", "Unique rectangle type 5"),
        ("unique-rectangle-6", "Unique rectangle type 6"),
        ("hidden-rectangle", "Hidden rectangle"),
    ),
    *_alone(
        "chain",
        "modern.chains",
        ("x-chain", "X-chain"),
        ("xy-chain", "XY-chain"),
    ),
    *_variants(
        "chain",
        Finder("modern.chains", "grouped_chain"),
        ("continuous-loop", "Continuous loop"),
        ("aic", "Alternating inference chain"),
    ),
    *_alone("als", "modern.sue_de_coq", ("sue-de-coq", "Sue de Coq")),
    *_alone(
        "als",
        "modern.set_wings",
        ("als-xz", "ALS-XZ"),
        ("als-xy-wing", "ALS-XY-wing"),
    ),
    *_alone("chain", "modern.chains", ("als-aic", "AIC with almost locked sets")),
    *_variants(
        "chain",
        Finder("chains.shortest_braid", "shortest_braid", rare=True),
        ("whip", "Whip"),
        ("braid", "Braid"),
    ),
    *_alone("colouring", "exotic.multi_colouring", ("multi-colouring", "Multi-colouring")),
    *_alone(
        "fish",
        "exotic.fish",
        ("franken-fish", "Franken fish"),
        ("mutant-fish", "Mutant fish"),
    ),
    *_alone("single-digit", "exotic.templates", ("template", "Template")),
    *_alone("als", "exotic.death_blossom", ("death-blossom", "Death blossom")),
    *_alone("structure", "exotic.tridagon", ("tridagon", "Tridagon")),
    *_alone("structure", "exotic.exocet", ("exocet", "Junior exocet")),
    *_alone(
        "structure",
        "exotic.multi_sector",
        ("sk-loop", "SK loop"),
        ("msls", "Multi-sector locked set"),
    ),
]

_TWINNED = "pointing claiming x-wing swordfish jellyfish xy-wing xyz-wing forcing-chain".split()


def _widened(technique: Technique) -> Technique:
    """Some have a twin for any houses. A constraint may tell apart two solutions that uniqueness compares."""
    if technique.family in ("single", "subset") or technique.id in _TWINNED:
        return replace(technique, applies_to=any_rules, twin=GeneralFinder(technique.id))
    if technique.family == "uniqueness":
        return technique
    return replace(technique, applies_to=has_standard_houses)


TECHNIQUES: dict[str, Technique] = {technique.id: _widened(technique) for technique in _ALL}

# A subset or a fish that takes more than half of what is open leaves a smaller one in the rest.
# So where these have found nothing, its search can skip the houses and digits that are too far done.
_SUBSETS = [f"{kind}-{size}" for size in ("single", "pair", "triple", "quad") for kind in ("naked", "hidden")]
SIMPLER: dict[str, list[Technique]] = {
    id_: [TECHNIQUES[simpler] for simpler in series[:index]]
    for series in (_SUBSETS, ["hidden-single", "x-wing", "swordfish", "jellyfish"])
    for index, id_ in enumerate(series)
}
# These leave nothing for the shortest cycles through bivalue cells.
SIMPLER["se-cycle"] = [*SIMPLER["hidden-triple"], TECHNIQUES["pointing"], TECHNIQUES["claiming"]]

# Those that only other sizes and rules call for, in the order of a ladder.
VARIANT_TECHNIQUES: dict[str, Technique] = {
    id_: Technique(
        id_,
        GeneralFinder(id_),
        name=name,
        family=family,
        level=level_for(id_),
        applies_to=has_wide_rules if id_ == "wide-rule" else any_rules,
    )
    for id_, name, family in (
        ("no-repeat", "No repeat", "constraint"),
        ("thermometer-bounds", "Thermometer bounds", "constraint"),
        ("cage-combination", "Cage combination", "constraint"),
        ("arrow-bounds", "Arrow bounds", "constraint"),
        ("sum-bounds", "Sum bounds", "constraint"),
        ("simple-clue", "Simple clue", "constraint"),
        ("innies-outies", "Innies and outies", "constraint"),
        ("required-digit", "Required digit", "constraint"),
        ("clue-filling", "Clue filling", "constraint"),
        ("shared-peer", "Shared peer", "intersection"),
        ("leftovers", "Law of leftovers", "constraint"),
        ("wide-innies-outies", "Wide innies and outies", "constraint"),
        ("naked-set", "Large naked set", "subset"),
        ("hidden-set", "Large hidden set", "subset"),
        ("large-fish", "Large fish", "fish"),
        ("digit-classes", "Digit classes", "argument"),
        ("whole-clue", "Whole clue", "argument"),
        ("same-digit", "Same digit", "argument"),
        ("counting", "Counting", "argument"),
        ("set-equivalence", "Set equivalence", "argument"),
        ("clue-pair", "Two together", "argument"),
        ("clue-trio", "Three together", "argument"),
        ("dead-end", "Dead end", "chain"),
        ("case-split", "Case split", "chain"),
        ("wide-rule", "Search of a wide rule", "trial"),
        ("trial", "Trial and error", "trial"),
    )
}
TECHNIQUES |= VARIANT_TECHNIQUES

# Any ladder may list these, but they are a machine's reasoning, so players are not offered them.
PROPAGATORS: dict[str, Technique] = {
    id_: Technique(id_, Propagator(id_), family="propagator", applies_to=any_rules)
    for id_ in """
    bounds-consistency place-bounds arc-consistency same-digits line-matching box-matching
    forward-shaving bounds-shaving arc-shaving
    """.split()
}
BUILT_IN = TECHNIQUES | PROPAGATORS
SINGLES = frozenset(id_ for id_, technique in TECHNIQUES.items() if technique.family == "single")
