"""The agents' view: the ranked moves of a decision, and the reasons for one of them."""

from functools import partial

from pygame import FRect

from agentchess import Candidate, Explanation
from agentchess.chess.army.ranking import NOT_LOOKED_AT
from agentchess.review.reasons.explainer import is_bid

from ...toolkit.paint import colors, sprites
from ...toolkit.paint.blocks import draw_link
from ...toolkit.paint.canvas import LEADING, SMALL, Canvas
from ...toolkit.paint.rects import cut_bottom, cut_left, cut_top
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.game import side
from ..state.line import line_text, numbered
from ..state.naming import mind_title
from ..state.report import MoveReport, evaluation_text
from ..state.scene import subject, why_of
from ..state.tabs import Focus
from . import palette
from .marks import draw_shield, opinion_color
from .placeholders import draw_no_report
from .ranking import RankingTable
from .reasons import ReasonList, paragraphs

LINE = SMALL * LEADING
RANKING = 106
"""The room for the ranking's heading and three moves."""


def effort_text(report: MoveReport) -> str:
    decision = report.decision
    seconds = decision.seconds
    words = [mind_title(decision.mind), f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"]
    if decision.effort.depth:
        words.insert(1, f"depth {decision.effort.depth}")
    elif report.events:
        words.append(f"{len(report.events)} messages")
    return " · ".join(words)


def draw_heading(ui: Widgets, room: FRect, report: MoveReport) -> FRect:
    """Says whose decision this is. Returns the end of its second line, which is free."""
    board, move = report.decision.board, report.decision.move
    verb = "leans to" if report.unfinished else "would choose" if report.second_opinion else "chose"
    who = f"{side(board.turn)}’s army" if report.events or report.unfinished else side(board.turn)
    ui.canvas.text(
        f"{who} {verb} {numbered(board, move) if move else '…'}", cut_top(room, 24), size=17, bold=True
    )
    second = cut_top(room, 22, 4)
    cut_left(second, ui.canvas.text(effort_text(report), second, colors.SOFT, SMALL), 8)
    return second


class AgentsView:
    def __init__(self, commands: Commands) -> None:
        self.commands, self.session = commands, commands.session
        self._ranking = RankingTable(self.session)
        self._reasons = ReasonList(commands)

    def draw(self, ui: Widgets, room: FRect) -> None:
        session, report = self.session, self.session.report
        if report is None:
            draw_no_report(ui, room, session)
            return
        spare = draw_heading(ui, room, report)
        if report.second_opinion:
            draw_link(ui, spare, "Ask another mind", self.commands.choose_second_mind)
        tall = room.height > 420
        height = LINE * (8 if tall else 4) + 42
        if report.has_bids and not report.unfinished:  # Few moves have a score, and there is more to say.
            height = max(height, min(LINE * 13 + 42, room.height - RANKING))
        reasons = cut_bottom(room, height, 6)
        self._ranking.draw(ui, room, report)
        self._draw_reasons(ui, reasons, report, tall)

    def _draw_reasons(self, ui: Widgets, rect: FRect, report: MoveReport, tall: bool) -> None:
        session, canvas = self.session, ui.canvas
        candidate = subject(session, report)
        explanation = report.explain(candidate) if candidate else Explanation()
        foot = cut_bottom(rect, 22, 4)
        if (session.focus.pointed or session.focus.pinned) and explanation.enemy_map:
            _draw_legend(canvas, foot)
        else:
            if len(report.bids) > 1 and not report.unfinished:
                best = "The best bids" if report.searched else "Each piece’s best"
                label = "Back to the game" if session.focus.bids else best
                draw_link(ui, foot, label, self._toggle_bids)
            advice = f"Point at a move or a {'reason' if report.has_bids else 'piece'}."
            canvas.text(advice if explanation.voices or report.has_bids else "", foot, colors.FAINT, SMALL)

        canvas.box(rect, colors.SUNKEN, 6)
        room = rect.inflate(-18, -14)
        played = session.line.node.move if report.second_opinion else None
        why = why_of(session, report)
        if candidate is None or (candidate.move == played and not candidate.exact):
            if why:
                self._reasons.draw(ui, room, why)
            if room.height >= LINE:
                canvas.paragraph(self._unranked_text(), room, colors.SOFT if why else colors.TEXT, SMALL)
            return
        summary = _summary(report, candidate, explanation)
        read_all = partial(self._read_all, report, candidate)
        ui.area("Reasons", rect, read_all, "" if why else "Click to read all the reasons")
        if why:
            self._reasons.draw(ui, room, why, read_all)
            if room.height >= LINE:
                canvas.paragraph(summary, room, colors.SOFT, SMALL)
            return
        most = FRect(room.topleft, (room.width, LINE * (4 if tall or not explanation.voices else 2)))
        bold = canvas.measure(summary, SMALL, True) < room.width
        cut_top(room, canvas.paragraph(summary, most, colors.TEXT, SMALL, bold=bold), 2)
        cut_left(room, 12)
        # Those with most at stake speak first.
        for voice in sorted(explanation.voices, key=lambda voice: -abs(explanation.stake(voice))):
            lines = len(canvas.wrap(voice.sentence, room.width, SMALL))
            if room.height < LINE * min(lines, 2) - 2:
                break
            canvas.disc((room.left - 8, room.top + LINE / 2), 7, opinion_color(explanation.stake(voice)))
            cut_top(room, canvas.paragraph(voice.sentence, room, size=SMALL))

    def _unranked_text(self) -> str:
        """The move that was played has no score in the ranking, but the position after it may have one."""
        line, verdict = self.session.line, self.session.analyzers.evaluation.so_far
        text = f"{line.sans[line.ply]} is not among the moves that were scored."
        if verdict and verdict.evaluation is not None:
            text += f" After it, the position is {evaluation_text(verdict.evaluation)} for White."
        return text

    def _read_all(self, report: MoveReport, candidate: Candidate) -> None:
        explanation = report.explain(candidate)
        voices = (voice.sentence for voice in explanation.voices)
        said = paragraphs(why) if (why := why_of(self.session, report)) else []
        self.commands.read("The reasons", *said, _summary(report, candidate, explanation), *voices)

    def _toggle_bids(self) -> None:
        self.session.focus = Focus(bids=not self.session.focus.bids)


def _summary(report: MoveReport, candidate: Candidate, explanation: Explanation) -> str:
    score = report.score_text(candidate)
    text = explanation.summary or (f"score {score}" if score else NOT_LOOKED_AT)
    # A piece words its bid for its own side, which would be the other sign than the table's.
    bids = candidate.exact and is_bid(candidate)
    if bids:
        text = f"{score} for White at depth {candidate.depth}, in the line"
    if bids or (candidate.line[1:] and not explanation.voices):
        text += f" {line_text(report.decision.board, candidate.line)}"
    dropped = "" if candidate.legal else " is dropped, as it leaves the king in check"
    return f"{report.sans[candidate.move]}{dropped}: {text}"


def _draw_legend(canvas: Canvas, row: FRect) -> None:
    swatch = cut_left(row, 16, 5).inflate(0, 16 - row.height)
    area = canvas.pixels(swatch)
    canvas.box(swatch, palette.LIGHT_SQUARE)
    canvas.blit(sprites.hatch(canvas.px(40)), area.x, area.y, (0, 0, *area.size))
    cut_left(row, canvas.text("attacked", row, colors.SOFT, SMALL), 14)
    draw_shield(canvas, cut_left(row, 16, 5).center, 15)
    cut_left(row, canvas.text("supported", row, colors.SOFT, SMALL), 14)
    canvas.pill("+3", cut_left(row, 26, 6).center, colors.GOOD, 11)
    canvas.text("opinion", row, colors.SOFT, SMALL)
