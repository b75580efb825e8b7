"""For techniques with thousands of instances in a position: keep the best for each candidate removed."""

from typing import Annotated

from ...jit import Int32, bits, clear, copy, inline, kernel, popcount, record
from ..findings import Finding, Findings, accept_ranked

UNBEATEN = 1 << 62
REMOVALS = 1024  # more than any step makes


@record
class Shortlist:
    offers: int
    holders: Annotated[list[Int32], 729]  # for each candidate, which offer removes it best; 0 for none
    findings: Annotated[list[Finding], 729]


@kernel
def begin(shortlist: Shortlist) -> None:
    shortlist.offers = 0
    clear(shortlist.holders)


@inline
def cost_to_beat(found: Findings) -> int:
    """Instances that cost more than this are not wanted."""
    return found.items[0].rank // REMOVALS if found.limit == 1 and found.count else UNBEATEN


@kernel
def offer(shortlist: Shortlist, found: Findings, cost: int) -> None:
    """Enter the proposal, if it removes anything. The cheapest wins, and then the one that removes most."""
    finding, removals = found.items[found.count], 0
    for digit in range(9):
        removals += popcount(finding.removed[digit])
    finding.rank = (cost + 1) * REMOVALS - removals
    if found.limit == 1:
        if removals:
            accept_ranked(found, finding.rank)
        return
    shortlist.offers += 1
    for digit in range(9):
        for cell in bits(finding.removed[digit]):
            candidate = cell * 9 + digit
            if not shortlist.holders[candidate] or finding.rank < shortlist.findings[candidate].rank:
                shortlist.holders[candidate] = shortlist.offers
                copy(shortlist.findings[candidate], finding)


@kernel
def publish(shortlist: Shortlist, found: Findings) -> None:
    """Accept each winner once."""
    for candidate in range(729 if shortlist.offers else 0):
        holder = shortlist.holders[candidate]
        if holder:
            for other in range(candidate, 729):
                if shortlist.holders[other] == holder:
                    shortlist.holders[other] = 0
            copy(found.items[found.count], shortlist.findings[candidate])
            accept_ranked(found, shortlist.findings[candidate].rank)
