"""Any game as an agent-environment cycle. Each seat is an agent."""

import random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from agentchess.core.environment.encoding import Encoding
from agentchess.core.game import IllegalAction
from agentchess.core.record import Reason
from agentchess.core.support.errors import InputError, suggestion

RENDER_MODES = ["ansi", "human"]


class Environment(AECEnv):  # type: ignore[misc]
    """An action that the rules forbid costs what it would cost in a match."""

    def __init__(
        self, encoding: Encoding, render_mode: str | None = None, max_steps: int | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(
                f"render_mode cannot be {render_mode!r}; {suggestion(str(render_mode), RENDER_MODES)}"
            )
        if max_steps is not None and not (isinstance(max_steps, int) and max_steps > 0):
            raise InputError(f"max_steps must be a positive whole number, not {max_steps!r}")
        self.encoding, self.render_mode, self._max_steps = encoding, render_mode, max_steps
        game = self.game = encoding.game
        self.metadata = {"name": f"{game.name}_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}
        self._seats = {encoding.agent_name(seat): seat for seat in range(len(game.seats))}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: encoding.action_space(seat) for agent, seat in self._seats.items()}
        self.observation_spaces = {agent: self._observation_space(agent) for agent in self._seats}
        self._dice = random.Random()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the next game follows from the last seed that was given."""
        if seed is not None:
            self._dice.seed(int(seed))
        opening = self.encoding.opening(self._dice.getrandbits(31))
        self._state = self.game.start(self._dice.getrandbits(31), opening)
        self.encoding.reset(self._state)
        self._scores, self._steps = list(self.encoding.seat_scores(self._state)), 0
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self.agent_selection = self.possible_agents[self._state.to_act or 0]

    def observe(self, agent: str) -> Any:
        seat = self._seats[agent]
        observation = self.encoding.observe(self._state, seat)
        if not self.encoding.masked:
            return observation
        if seat == self._state.to_act:
            mask = np.asarray(self.encoding.mask(self._state, seat), np.int8)
        else:
            mask = np.zeros(self.action_spaces[agent].n, np.int8)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if not (space := self.action_spaces[agent]).contains(action):
            raise InputError(f"{action!r} is no action of {agent}, whose space is {space}")
        try:
            number = int(action) if isinstance(space, spaces.Discrete) else action
            if (whole := self.encoding.action(self._state, number)) is not None:
                self._state.apply(whole)
        except IllegalAction:
            self._state.penalize(self._seats[agent], Reason.ILLEGAL)
        self._steps += 1
        self._reward(agent)
        self._pass_turn()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.encoding.render(self._state))
        return self.encoding.render(self._state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds no process and no window."""

    def _observation_space(self, agent: str) -> Any:
        space = self.encoding.observation_space(self._seats[agent])
        if not self.encoding.masked:
            return space
        mask = spaces.Box(0, 1, (self.action_spaces[agent].n,), np.int8)
        return spaces.Dict({"observation": space, "action_mask": mask})

    def _reward(self, actor: str) -> None:
        before, self._scores = self._scores, list(self.encoding.seat_scores(self._state))
        for agent, seat in self._seats.items():
            self.rewards[agent] = float(self._scores[seat] - before[seat])
        self._cumulative_rewards[actor] = 0.0
        self._accumulate_rewards()

    def _pass_turn(self) -> None:
        if (outcome := self._state.outcome) is not None:
            (self.truncations if outcome.cut_off else self.terminations).update(
                dict.fromkeys(self.agents, True)
            )
            for agent, side in zip(self.possible_agents, self.game.seats, strict=True):
                self.infos[agent] = {"place": outcome.places[side], "reason": str(outcome.reason)}
            return
        if self._steps == self._max_steps:
            self.truncations.update(dict.fromkeys(self.agents, True))
        self.agent_selection = self.possible_agents[self._state.to_act or 0]
