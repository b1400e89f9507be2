"""Risk: up to six players, and an agent in every country."""

from typing import TYPE_CHECKING

from agentchess.core.support.lazy import lazy_names

if TYPE_CHECKING:
    from agentchess.core.actors.mind import option
    from agentchess.risk.minds.agent import Country, CountryAgent
    from agentchess.risk.odds import conflict

__all__ = ["Country", "CountryAgent", "conflict", "option"]
__getattr__, __dir__ = lazy_names(
    globals(),
    {
        "Country": f"{__name__}.minds.agent",
        "CountryAgent": f"{__name__}.minds.agent",
        "conflict": f"{__name__}.odds",
        "option": "agentchess.core.actors.mind",
    },
)
