"""Every built-in technique. Ids become column names, so one never changes or changes its meaning."""

from dataclasses import replace

from .levels import Level
from .standard.search import Finder
from .technique import GeneralFinder, Propagator, Technique, any_rules, has_standard_houses, has_wide_rules

BEGINNER, ADVANCED, EXPERT, HARDCORE = Level

_Row = tuple[str, str, Level, float | None]  # id, name, level, least SE rating


def _alone(family: str, module: str, *rows: _Row, rare: bool = False) -> list[Technique]:
    """Make techniques with a finder each, which is named after the id."""
    return [
        Technique(
            id_,
            Finder(module, id_.replace("-", "_"), rare=rare),
            name=name,
            family=family,
            level=level,
            er=er,
        )
        for id_, name, level, er in rows
    ]


def _variants(family: str, finder: Finder, *rows: _Row) -> list[Technique]:
    """Make techniques that share a finder, in the order of its variants."""
    return [
        Technique(id_, finder, name=name, family=family, level=level, er=er, variant=variant)
        for variant, (id_, name, level, er) in enumerate(rows)
    ]


def _finned(fish: str) -> list[Technique]:
    finder = Finder("modern.finned_fish", f"finned_{fish.lower().replace('-', '_')}")
    rows = ((f"{kind}-{fish}".lower(), f"{kind} {fish}", HARDCORE, None) for kind in ("Finned", "Sashimi"))
    return _variants("fish", finder, *rows)


_ALL = [
    *_alone(
        "single",
        "patterns.singles",
        ("naked-single", "Naked single", BEGINNER, 2.3),
        ("hidden-single", "Hidden single", BEGINNER, 1.0),
    ),
    *_variants(
        "direct",
        Finder("patterns.intersections", "direct_intersection"),
        ("direct-pointing", "Direct pointing", ADVANCED, 1.7),
        ("direct-claiming", "Direct claiming", ADVANCED, 1.9),
    ),
    *_alone(
        "direct",
        "patterns.subsets",
        ("direct-hidden-pair", "Direct hidden pair", ADVANCED, 2.0),
        ("direct-hidden-triple", "Direct hidden triple", EXPERT, 2.5),
    ),
    *_variants(
        "intersection",
        Finder("patterns.intersections", "intersection"),
        ("pointing", "Pointing", ADVANCED, 2.6),
        ("claiming", "Claiming", ADVANCED, 2.8),
    ),
    *_alone(
        "subset",
        "patterns.subsets",
        ("naked-pair", "Naked pair", BEGINNER, 3.0),
        ("hidden-pair", "Hidden pair", ADVANCED, 3.4),
        ("naked-triple", "Naked triple", ADVANCED, 3.6),
        ("hidden-triple", "Hidden triple", EXPERT, 4.0),
        ("naked-quad", "Naked quad", EXPERT, 5.0),
        ("hidden-quad", "Hidden quad", EXPERT, 5.4),
    ),
    *_alone(
        "fish",
        "patterns.fish",
        ("x-wing", "X-wing", EXPERT, 3.2),
        ("swordfish", "Swordfish", EXPERT, 3.8),
        ("jellyfish", "Jellyfish", EXPERT, 5.2),
    ),
    *_alone(
        "wing",
        "patterns.wings",
        ("xy-wing", "XY-wing", HARDCORE, 4.2),
        ("xyz-wing", "XYZ-wing", HARDCORE, 4.4),
    ),
    *_variants(
        "uniqueness",
        Finder("patterns.rectangles", "unique_rectangle", all_at_once=True),
        ("unique-rectangle-1", "Unique rectangle type 1", EXPERT, 4.5),
        ("unique-rectangle-2", "Unique rectangle type 2", EXPERT, 4.5),
    ),
    *_variants(
        "uniqueness",
        Finder("patterns.unique_loops", "unique_loop"),
        ("unique-loop-1", "Unique loop type 1", HARDCORE, 4.5),
        ("unique-loop-2", "Unique loop type 2", HARDCORE, 4.5),
        ("unique-loop-3", "Unique loop type 3", HARDCORE, 4.5),
        ("unique-loop-4", "Unique loop type 4", HARDCORE, 4.5),
    ),
    *_variants(
        "uniqueness",
        Finder("patterns.bug", "bug"),
        ("bug-1", "BUG type 1", HARDCORE, 5.6),
        ("bug-2", "BUG type 2", HARDCORE, 5.7),
        ("bug-3", "BUG type 3", HARDCORE, 5.8),
        ("bug-4", "BUG type 4", HARDCORE, 5.7),
    ),
    *_alone(
        "exclusion",
        "patterns.aligned",
        ("aligned-pair", "Aligned pair exclusion", HARDCORE, 6.2),
        ("aligned-triplet", "Aligned triplet exclusion", HARDCORE, 7.5),
    ),
    *_alone("chain", "chains.alternating", ("forcing-chain", "Forcing chain", HARDCORE, None)),
    *_variants(
        "chain",
        Finder("chains.static", "static_chain"),
        ("se-cycle", "Bidirectional cycle", HARDCORE, 6.5),
        ("se-forcing-chain", "Self-refuting chain", HARDCORE, 6.6),
    ),
    *_alone(
        "chain",
        "chains.forcing",
        ("nishio", "Nishio", HARDCORE, 7.5),
        ("multiple-chain", "Multiple forcing chain", HARDCORE, 8.0),
        ("dynamic-chain", "Dynamic forcing chain", HARDCORE, 8.5),
    ),
    *_alone(
        "chain",
        "chains.nested",
        ("dynamic-plus-chain", "Dynamic chain with patterns", HARDCORE, 9.0),
        ("nested-chain", "Nested forcing chain", HARDCORE, 9.5),
        ("nested-multiple-chain", "Nested multiple chain", HARDCORE, 10.0),
        ("nested-dynamic-chain", "Nested dynamic chain", HARDCORE, 10.5),
        ("doubly-nested-chain", "Doubly nested chain", HARDCORE, 11.0),
        rare=True,
    ),
    *_alone(
        "single-digit",
        "modern.short_chains",
        ("skyscraper", "Skyscraper", HARDCORE, None),
        ("two-string-kite", "Two-string kite", HARDCORE, None),
        ("empty-rectangle", "Empty rectangle", HARDCORE, None),
    ),
    *_alone("wing", "modern.short_chains", ("w-wing", "W-wing", HARDCORE, None)),
    *_alone(
        "colouring",
        "modern.colouring",
        ("remote-pair", "Remote pair", HARDCORE, None),
        ("simple-colouring", "Simple colouring", HARDCORE, None),
    ),
    *_finned("X-wing"),
    *_finned("swordfish"),
    *_finned("jellyfish"),
    *_variants(
        "uniqueness",
        Finder("modern.rectangles", "guarded_rectangle"),
        ("unique-rectangle-3", "Unique rectangle type 3", HARDCORE, None),
        ("unique-rectangle-4", "Unique rectangle type 4", HARDCORE, None),
        ("unique-rectangle-5", "Unique rectangle type 5", HARDCORE, None),
        ("unique-rectangle-6", "Unique rectangle type 6", HARDCORE, None),
        ("hidden-rectangle", "Hidden rectangle", HARDCORE, None),
    ),
    *_alone(
        "chain",
        "modern.chains",
        ("x-chain", "X-chain", HARDCORE, None),
        ("xy-chain", "XY-chain", HARDCORE, None),
    ),
    *_variants(
        "chain",
        Finder("modern.chains", "grouped_chain"),
        ("continuous-loop", "Continuous loop", HARDCORE, None),
        ("aic", "Alternating inference chain", HARDCORE, None),
    ),
    *_alone("als", "modern.sue_de_coq", ("sue-de-coq", "Sue de Coq", HARDCORE, None)),
    *_alone(
        "als",
        "modern.set_wings",
        ("als-xz", "ALS-XZ", HARDCORE, None),
        ("als-xy-wing", "ALS-XY-wing", HARDCORE, None),
    ),
    *_alone("chain", "modern.chains", ("als-aic", "AIC with almost locked sets", HARDCORE, None)),
    *_variants(
        "chain",
        Finder("chains.shortest_braid", "shortest_braid", rare=True),
        ("whip", "Whip", HARDCORE, None),
        ("braid", "Braid", HARDCORE, None),
    ),
    *_alone("colouring", "exotic.multi_colouring", ("multi-colouring", "Multi-colouring", HARDCORE, None)),
    *_alone(
        "fish",
        "exotic.fish",
        ("franken-fish", "Franken fish", HARDCORE, None),
        ("mutant-fish", "Mutant fish", HARDCORE, None),
    ),
    *_alone("single-digit", "exotic.templates", ("template", "Template", HARDCORE, None)),
    *_alone("als", "exotic.death_blossom", ("death-blossom", "Death blossom", HARDCORE, None)),
    *_alone("structure", "exotic.tridagon", ("tridagon", "Tridagon", HARDCORE, None)),
    *_alone("structure", "exotic.exocet", ("exocet", "Junior exocet", HARDCORE, None)),
    *_alone(
        "structure",
        "exotic.multi_sector",
        ("sk-loop", "SK loop", HARDCORE, None),
        ("msls", "Multi-sector locked set", HARDCORE, None),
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
        level=level,
        applies_to=has_wide_rules if id_ == "wide-rule" else any_rules,
    )
    for id_, name, family, level in (
        ("no-repeat", "No repeat", "constraint", BEGINNER),
        ("thermometer-bounds", "Thermometer bounds", "constraint", BEGINNER),
        ("cage-combination", "Cage combination", "constraint", BEGINNER),
        ("arrow-bounds", "Arrow bounds", "constraint", BEGINNER),
        ("sum-bounds", "Sum bounds", "constraint", BEGINNER),
        ("simple-clue", "Simple clue", "constraint", BEGINNER),
        ("innies-outies", "Innies and outies", "constraint", ADVANCED),
        ("required-digit", "Required digit", "constraint", ADVANCED),
        ("clue-filling", "Clue filling", "constraint", ADVANCED),
        ("shared-peer", "Shared peer", "intersection", EXPERT),
        ("leftovers", "Law of leftovers", "constraint", EXPERT),
        ("wide-innies-outies", "Wide innies and outies", "constraint", EXPERT),
        ("naked-set", "Large naked set", "subset", EXPERT),
        ("hidden-set", "Large hidden set", "subset", EXPERT),
        ("large-fish", "Large fish", "fish", EXPERT),
        ("digit-classes", "Digit classes", "argument", HARDCORE),
        ("whole-clue", "Whole clue", "argument", HARDCORE),
        ("same-digit", "Same digit", "argument", HARDCORE),
        ("counting", "Counting", "argument", HARDCORE),
        ("set-equivalence", "Set equivalence", "argument", HARDCORE),
        ("clue-pair", "Two together", "argument", HARDCORE),
        ("clue-trio", "Three together", "argument", HARDCORE),
        ("dead-end", "Dead end", "chain", HARDCORE),
        ("case-split", "Case split", "chain", HARDCORE),
        ("wide-rule", "Search of a wide rule", "trial", HARDCORE),
        ("trial", "Trial and error", "trial", HARDCORE),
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
