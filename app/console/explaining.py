"""What the router would do with a query, and why. No skill answers it, and nothing is kept."""

from dataclasses import dataclass
from statistics import fmean

from askfew.assistant.routing.bidding import Bidder
from askfew.policies.routing.decision import Decision
from askfew.policies.routing.learner import Explanation

REASONS = 3
SLIGHT = 0.005


@dataclass(frozen=True)
class Explained:
    decision: Decision
    skills: dict[str, Explanation]
    """Best first."""
    up: list[str]

    def reasons(self, skill: str) -> list[tuple[str, float]]:
        """The parts that most set a skill's score apart from the average skill's."""
        leads = [
            (name, part - fmean(other.parts[name] for other in self.skills.values()))
            for name, part in self.skills[skill].parts.items()
        ]
        leads.sort(key=lambda lead: abs(lead[1]), reverse=True)
        return [lead for lead in leads[:REASONS] if abs(lead[1]) >= SLIGHT]


async def explain(bidder: Bidder, text: str) -> Explained:
    up = bidder.available()
    bidding = await bidder.collect(text, up)
    query, bids, among = bidding.query, bidding.bids, bidding.up
    return await bidder.router.consult(
        lambda router: Explained(router.route(query, bids, among), router.explain(query, bids), up)
    )
