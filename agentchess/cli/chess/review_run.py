"""What `agentchess review` does with each game: reviews it, saves it, and prints it."""

import json
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn
import click

from agentchess.chess.formats.pgn import game_text
from agentchess.cli.chess import review_report
from agentchess.core.plugins.specs import split_spec
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.progress import Progress
from agentchess.core.support.text import file_name
from agentchess.core.traces.words import counted
from agentchess.library.games import keep_game
from agentchess.review import Review, annotated
from agentchess.review.collection import Entry, Totals
from agentchess.review.mistakes import Mistake, mistakes, worth_retrying
from agentchess.review.puzzles.store import PuzzleStore
from agentchess.review.reading import review_in
from agentchess.review.report import to_dict, totals_to_dict
from agentchess.review.reusing import Reviewer, games_in
from agentchess.review.saving import identity, save_review


@dataclass
class Run:
    file: Path
    reviewer: Reviewer
    mind: str
    no_search: bool
    out: Path | None
    folder: Path | None
    """The data folder, if the games are to be kept in it."""
    as_json: bool
    retrying: bool
    to_retry: list[tuple[str, Mistake]] = field(default_factory=list)
    warned: bool = False

    def __post_init__(self) -> None:
        self.printing_pgn = str(self.out) == "-"
        self.out = out = None if self.printing_pgn else self.out
        self.in_place = bool(out and out.exists() and self.file.exists() and out.samefile(self.file))
        self.totals, self.puzzles = Totals(), 0
        self.saved: dict[object, chess.pgn.Game] = {}
        self.own: dict[object, chess.pgn.Game] = {}
        self.games: list[dict[str, Any]] = []
        self.skipped: list[dict[str, Any]] = []

    def one(self, game: chess.pgn.Game, number: int, color: chess.Color | None = None) -> None:
        if not game.variations:
            raise InputError(f"{file_name(self.file)}, game {number} has no moves to review")
        if (review := self._kept(game, number)) is None:
            with Progress("Reviewing", sum(1 for _ in game.mainline())) as progress:
                review = self.reviewer.search(game, lambda done, total: progress.advance())
        elif not self.no_search:
            click.echo("This is the review that the game has in it. Give a limit for another.", err=True)
        if self._save(game, review, number, color) and self.out:
            click.echo(f"Saved the annotated game in {file_name(self.out)}", err=True)
        if self.folder:
            click.echo(self._kept_text(), err=True)
        if self.as_json:
            click.echo(json.dumps({"mind": self.mind, **to_dict(game, review)}))
        elif self.retrying:
            click.echo(review_report.title(game))  # The report would give the moves away.
        elif not self.printing_pgn:
            review_report.print_review(game, review)

    def all(self, entries: list[Entry], player: str) -> None:
        """Each game is saved as soon as it is done, and Ctrl-C still sums up those."""
        self.saved = games_in([self.out] if self.out and not self.in_place else [])
        self.own = games_in((self.folder / "games").glob("added-*.pgn") if self.folder else [])
        try:
            with Progress("Reviewing", len(entries)) as progress:
                for entry in entries:
                    self._next(entry, progress)
                    progress.advance()
        finally:
            if self.totals.games:
                self._sum_up(player, len(entries))
        if not self.totals.games:
            raise InputError(f"none of these games in {file_name(self.file)} can be reviewed")

    def _next(self, entry: Entry, progress: Progress) -> None:
        number, color = entry.number, entry.color
        try:
            game = entry.game()
            review = self._kept(game, number)
        except InputError as error:
            progress.print(f"Skipped: {error}", err=True)
            self.skipped.append({"game": number, "error": str(error)})
            return
        review = review or self.reviewer.search(
            game, lambda ply, plies: progress.show(f"{ply}/{plies} plies")
        )
        self._save(game, review, number, color)
        self.totals.add(review, color, mistakes(game, review, color))
        if self.as_json:
            self.games.append({"game": number, "color": chess.COLOR_NAMES[color], **to_dict(game, review)})
        elif not self.printing_pgn:
            if self.totals.games.total() == 1:
                progress.print(review_report.GAMES_HEADING)
            progress.print(review_report.game_line(number, game, review, color))

    def _sum_up(self, player: str, count: int) -> None:
        done, skipped = self.totals.games.total(), len(self.skipped)
        left = count - done - skipped
        if self.as_json:
            games = {"games": self.games, "skipped": self.skipped, "left": left}
            summary = totals_to_dict(self.totals)
            click.echo(json.dumps({"mind": self.mind, "player": player, **games, "summary": summary}))
        elif not self.printing_pgn:
            review_report.print_totals(self.totals)
        words = [f"Reviewed {done} of {counted(count, 'game')}" + f", and skipped {skipped}" * bool(skipped)]
        if self.out:
            words.append(f"They are saved in {file_name(self.out)}")
        if self.folder:
            words.append(self._kept_text())
        if not self.out and not self.folder and not self.no_search and not self.printing_pgn:
            words.append("Add --out FILE to save the reviews, or --keep to add them to your progress")
        elif left and (self.out or self.folder):
            words.append("The same command goes on with the rest")
        click.echo(f"\n{'. '.join(words)}.", err=True)

    def _kept_text(self) -> str:
        return f"Kept in your games and your progress, with {counted(self.puzzles, 'new puzzle')}"

    def _kept(self, game: chess.pgn.Game, number: int) -> Review | None:
        if not self.no_search:
            return self.reviewer.kept(game, self.saved.get(identity(game)), self.own.get(identity(game)))
        if (review := review_in(game)) is None:
            raise InputError(f"{file_name(self.file)}, game {number} has no review and no evaluations")
        return review

    def _save(self, game: chess.pgn.Game, review: Review, number: int, color: chess.Color | None) -> bool:
        """Tells whether it was written to a file."""
        if review.shallow and not self.warned:
            message = f"{split_spec(self.mind)[0]} does not look ahead, so its review misses most tactics"
            warnings.warn(message, InputWarning, stacklevel=1)
            self.warned = True
        if self.retrying:
            errors = worth_retrying(mistakes(game, review, color))
            self.to_retry += ((review_report.title(game), each) for each in errors)
        if self.folder and color is not None:
            keep_game(self.folder, annotated(game, review), color)
            self.puzzles += PuzzleStore(self.folder).keep(mistakes(game, review, color))
        if self.printing_pgn:
            click.echo(game_text(annotated(game, review)).encode())
        elif self.out and not self._is_saved(game, review):
            if save_review(self.out, game, review, number if self.in_place else None):
                return True
            click.echo(f"{file_name(self.out)} keeps its deeper review of game {number}", err=True)
        return False

    def _is_saved(self, game: chess.pgn.Game, review: Review) -> bool:
        copy = game if self.in_place else self.saved.get(identity(game))
        return copy is not None and review_in(copy) == review
