"""The engines that play in no game: at full strength, they give lines, scores and second opinions."""

from dataclasses import replace

from chess.engine import Limit
from chess.pgn import GameNode

from ...toolkit.background import Background
from .engine_thread import EngineThread
from .game import LoadedGame
from .line import Line
from .mind_player import EngineOptions, MindPlayer
from .report import MoveReport

ANALYSIS_MIND = "lookahead"
LINES = 3
ANALYSIS = Limit(time=20)
QUICK = Limit(time=0.6)


class Analyzer:
    """One mind, started when it is first needed, with its answer about one position."""

    def __init__(
        self, mind: str, limit: Limit, lines: int, options: EngineOptions, background: Background
    ) -> None:
        self.mind = mind
        self.thread: EngineThread | None = None
        self.about: GameNode | None = None
        self.answer: MoveReport | None = None
        self._limit, self._lines, self._options, self._background = limit, lines, options, background

    @property
    def so_far(self) -> MoveReport | None:
        return self.answer or (self.thread.progress if self.thread else None)

    def analyze(self, about: GameNode, line: Line, ply: int) -> None:
        """Asks about the position at this ply. To ask again about the same node changes nothing."""
        if about is not self.about:
            self.about, self.answer = about, None
            self.thread = self.thread or EngineThread(MindPlayer(self.mind, self._options), self._background)
            self.thread.ask(line.history(ply), self._limit, self._hear, self._lines)

    def stop(self) -> None:
        self.about = self.answer = None
        if self.thread and self.thread.failure:
            self.thread = None  # The next question starts it afresh.
        if self.thread:
            self.thread.cancel()

    def switch_to(self, mind: str) -> None:
        if mind != self.mind:
            self.close()
            self.mind = mind

    def close(self) -> None:
        if self.thread:
            self.thread.close()
        self.thread = self.about = self.answer = None

    def _hear(self, report: MoveReport) -> None:
        self.answer = report


class Analyzers:
    def __init__(self, seed: int | None, background: Background) -> None:
        options = EngineOptions(seed=seed)
        self.best_lines = Analyzer(ANALYSIS_MIND, ANALYSIS, LINES, options, background)
        self.evaluation = Analyzer(ANALYSIS_MIND, QUICK, 1, options, background)
        """For the evaluation bar."""
        self.second_opinion = Analyzer(ANALYSIS_MIND, QUICK, LINES, options, background)

    @property
    def all(self) -> tuple[Analyzer, ...]:
        return self.best_lines, self.evaluation, self.second_opinion

    def follow(self, game: LoadedGame, line: Line, *, lines: bool, opinion: bool, bar: bool) -> None:
        """Keeps each analyzer on the position shown, or stopped if it is not wanted."""
        for analyzer, needed in (self.best_lines, lines), (self.evaluation, bar):
            if needed and any(line.board.legal_moves):
                analyzer.analyze(line.node, line, line.ply)
            else:
                analyzer.stop()

        about, answer = self.second_opinion.about, self.second_opinion.answer
        if about and answer:
            game.reports.setdefault(about, replace(answer, second_opinion=True))
        # Outside play, the neighbouring moves are made ready too, so that stepping does not flicker.
        plies = [line.ply] if game.live else [line.ply, min(line.ply + 1, line.end), max(line.ply - 1, 0)]
        wanted = [ply for ply in plies if line.nodes[ply].move and not game.has_report(line.nodes[ply])]
        if opinion and wanted:
            self.second_opinion.analyze(line.nodes[wanted[0]], line, wanted[0] - 1)
        else:
            self.second_opinion.stop()

    def ask_instead(self, mind: str, game: LoadedGame) -> None:
        """Takes second opinions from another mind."""
        self.second_opinion.switch_to(mind)
        game.reports = {node: each for node, each in game.reports.items() if not each.second_opinion}

    def close(self) -> None:
        for analyzer in self.all:
            analyzer.close()
