"""Games coming in and going out: files and the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import chess
import pygame

from agentchess.chess.formats.pgn import game_text
from agentchess.core.traces.words import counted
from agentchess.review.annotation import for_people

from ..toolkit.dialogs.dialog import Dialog
from ..toolkit.dialogs.files import OpenDialog, SaveDialog
from ..toolkit.dialogs.games import GamesDialog
from ..toolkit.exporting import last_folder
from ..toolkit.paths import is_folder
from ..toolkit.session import Prompt
from .state.chapters import Chapter, Chapters, Listing, Row
from .state.facing import facing
from .state.game import LoadedGame
from .state.notes import is_annotated
from .state.resuming import players, resume, standing
from .state.session import Session
from .state.sources import SUFFIXES, analysis_row, games_in_file, games_in_text
from .state.storing import Saving
from .state.tabs import Tab
from .state.unsaved import analyses_of, unsaved_chapters


class ImportExport:
    def __init__(self, session: Session, show: Callable[[Dialog], None]) -> None:
        self.session = session
        self._show = show
        self._awaited: Chapter | None = None
        """The one that is being read from its file."""

    def browse(self) -> None:
        dialog = OpenDialog("Open a game or a trace", last_folder(self.session), SUFFIXES, self.open)
        if is_folder(self.session.store.games):
            dialog.places["Games folder"] = self.session.store.games
        self._show(dialog)

    def open(self, path: Path) -> None:
        self.session.settings.folder = str(path.absolute().parent)
        self.session.tell(f"Reading {path.name}…")
        self._read(partial(games_in_file, path), path.name)

    def paste(self) -> None:
        try:
            text = pygame.scrap.get_text()
        except (pygame.error, UnicodeError):
            text = ""
        self.take_text(text)

    def take_text(self, text: str) -> None:
        self._read(partial(games_in_text, text), "the pasted text")

    def offer(self, listings: list[Listing], source: str) -> None:
        """Opens the only game, or a study's first chapter, or lets the user choose."""
        if self.session.notice and not self.session.notice.trouble:
            self.session.notice = None
        session, chapters = self.session, Chapters(listings, source)
        if analyses := analyses_of(chapters, session.store.analyses()):
            job = partial(unsaved_chapters, chapters, analyses)
            session.background.run(job, partial(self._offer_unsaved, chapters), session.complain)
        else:
            self._open_file(chapters)

    def resume(self) -> None:
        """Lists the unfinished games and the unsaved analysis."""
        session = self.session
        games = session.store.unfinished_games()
        paths = [path for path in session.store.analyses() if path.stem != session.game.analysis]
        rows = [
            Row(players(saved), f"{saved.began:%Y-%m-%d %H:%M} · at move {saved.move}") for saved in games
        ]
        rows += map(analysis_row, paths)
        actions = [partial(resume, session, saved) for saved in games]
        actions += [partial(self._read, partial(games_in_file, path), path.name) for path in paths]
        if rows:
            self._show(GamesDialog("Unfinished games and unsaved analysis", rows, lambda at: actions[at]()))
        else:
            session.tell("There is no other unfinished game, and no unsaved analysis.")

    def copy_fen(self) -> None:
        self._copy(self.session.line.board.fen(), "The position is copied as FEN.")

    def copy_pgn(self) -> None:
        self._copy(game_text(for_people(self.session.game.record)), "The game is copied as PGN.")

    def save(self, *, annotate: bool = False) -> None:
        if self._is_sealed():
            return
        game, reviewing = self.session.game, self.session.reviewing
        saving = Saving(self.session, reviewing.review if annotate and reviewing else game.saved_review)
        self._show(SaveDialog(saving.title, saving.suggestion, (".pgn",), saving.write, saving.outcome))

    # Chapters

    def list_chapters(self) -> None:
        if chapter := self.session.game.chapter:
            self._list(chapter.among, chapter.place)

    def turn_chapter(self, step: int) -> None:
        if chapter := self.session.game.chapter:
            # A key may be pressed again before the chapter has been read.
            place = (
                self._awaited.place
                if self._awaited and self._awaited.among is chapter.among
                else chapter.place
            )
            if 0 <= place + step < len(chapter.among):
                self._open_chapter(chapter.among, place + step)

    def add_chapter(self, chapters: Chapters | None, game: LoadedGame) -> None:
        """Without chapters to add it to, it begins a study."""
        chapters = chapters or Chapters([], "the new study")
        tags, title = game.record.headers, f"Chapter {len(chapters) + 1}"
        title = f"{chapters.name}: {title}" if chapters.name else title
        tags.update(Event=title, ChapterName=title)
        tags["Orientation"] = chess.COLOR_NAMES[not self.session.flipped]
        chapters.add(game)
        self.session.end_activity()  # So that this is only a turn from one chapter to another.
        self._load(game)
        self.session.keeping.keep()

    def analyse(self, game: LoadedGame) -> None:
        """Shows a position that was set up, with the best lines."""
        flipped = self.session.flipped
        self.session.load(game)
        self.session.flipped = flipped
        self.session.open_tab(Tab.ANALYSIS)

    def _list(self, chapters: Chapters, chosen: int = 0) -> None:
        rows, take = list(map(chapters.row, range(len(chapters)))), partial(self._open_chapter, chapters)
        title = chapters.name or f"{chapters.word}s in {chapters.source}"
        self._show(GamesDialog(title, rows, take, chosen=chosen, word=chapters.word))

    def _open_chapter(self, chapters: Chapters, place: int) -> None:
        awaited = self._awaited = Chapter(chapters, place)

        def arrive(outcome: LoadedGame | str) -> None:
            if isinstance(outcome, str):
                self.session.complain(outcome)  # It stays awaited, so that the next step goes past it.
            elif self._awaited is awaited:
                self._awaited = None
                self._load(chapters.hold(place, outcome))

        if game := chapters.opened.get(place):
            arrive(game)
        else:
            self.session.background.run(chapters.listings[place].open, arrive, arrive)

    def _open_file(self, chapters: Chapters) -> None:
        if chapters.is_study:
            self._open_chapter(chapters, 0)
        elif len(chapters) == 1:
            self.take(chapters.listings[0].open)
        else:
            self._list(chapters)

    def _offer_unsaved(self, chapters: Chapters, unsaved: dict[int, LoadedGame]) -> None:
        session, as_saved = self.session, partial(self._open_file, chapters)

        def go_on() -> None:
            if len(chapters) == 1 and not chapters.is_study:
                self._load(unsaved[0])
                return
            for place, game in unsaved.items():
                chapters.hold(place, game)
            self._open_chapter(chapters, min(unsaved))

        def discard() -> None:
            for game in unsaved.values():
                session.store.drop_analysis(game.analysis or "", game_text(game.record))
            as_saved()

        if not unsaved:
            as_saved()
            return
        changed = counted(len(unsaved), chapters.word.lower())
        text = f"Your changes to {changed} were kept, but not saved in the file."
        answers = ("Go on with them", go_on), ("Discard them", discard), ("Later", as_saved)
        session.prompt = Prompt(
            f"This {'study' if chapters.is_study else 'file'} has unsaved changes", text, answers
        )

    def _is_sealed(self) -> bool:
        if self.session.sealed:
            self.session.tell("A rated game can be copied or saved once it has ended. It is kept meanwhile.")
        return self.session.sealed

    def _copy(self, text: str, confirmation: str) -> None:
        if self._is_sealed():
            return
        try:
            pygame.scrap.put_text(text)
            self.session.tell(confirmation)
        except pygame.error as error:
            self.session.complain(f"The clipboard cannot be written: {error}")

    def _read(self, job: Callable[[], list[Listing]], source: str) -> None:
        self.session.background.run(job, lambda listings: self.offer(listings, source), self.session.complain)

    def take(self, read: Callable[[], LoadedGame], ply: int | None = None, tab: Tab | None = None) -> None:
        """Opens a game, perhaps at a ply or with a tab. It asks before it leaves one that is being played."""
        self.session.background.run(read, lambda game: self._load(game, ply, tab), self.session.complain)

    def _load(self, game: LoadedGame, ply: int | None = None, tab: Tab | None = None) -> None:
        session, store = self.session, self.session.store
        own = game.origin.path if game.origin and game.origin.path.parent == store.games.resolve() else None
        saved = (
            next((each for each in store.unfinished_games() if each.name == own.stem), None) if own else None
        )

        def load() -> None:
            left = session.game.chapter
            turning = left is not None and game.chapter is not None and left.among is game.chapter.among
            if game.analysis and not store.adopt(game.analysis):
                game.analysis = ""  # Another window has taken that copy, so these edits need a new one.
            if own and own.stem.endswith("-analysis") and store.adopt(own.stem):
                game.origin, game.chapter, game.analysis = None, None, own.stem
            notice = session.notice
            session.load(game)
            session.flipped = facing(game.record, session.player_side) == chess.BLACK
            if turning:
                session.notice = notice  # Its edits are not left behind.
            elif game.chapter and game.chapter.among.is_study:
                session.tab = Tab.NOTES
            elif session.reviewing or is_annotated(game.record):
                session.tab = Tab.REVIEW if session.reviewing else Tab.NOTES
            if game.analysis == "":
                session.keeping.keep()
            # A trace opens at its first decision, and a game at its start.
            first = next((at for at, node in enumerate(session.line.nodes) if game.has_report(node)), 0)
            session.go(first if ply is None else ply)
            if tab:
                session.open_tab(tab)

        if saved:
            ways = ("Go on with it", partial(resume, session, saved)), ("Only look", load)
            session.prompt = Prompt("This game is unfinished", standing(saved), ways, lambda: None)
        elif session.game.live and session.game.begun:
            answers = ("Leave it", load), ("Play on", lambda: None)
            session.prompt = Prompt(
                "Leave the game that you are playing?", "Resume goes on with it.", answers
            )
        else:
            load()
