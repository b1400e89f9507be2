"""The result of a game, in all the ways that people write it."""

import re

RESULTS = ("1-0", "0-1", "1/2-1/2", "*")

DASH = "[-\u2010-\u2014\u2212]"
_TO = rf"[ ]?(?:{DASH}|:)[ ]?"
_DRAW = rf"(?:1/2|½)(?:{_TO}(?:1/2|½))?|0[.,]5{_TO}0[.,]5"
RESULT = rf"(?<![\w/-])(?:1{_TO}0|0{_TO}1|{_DRAW})(?![\w/-])|\*"

_NOTE = r"(?i:[ ]?\(?(?:ff?|forfeit|forf\.?|def\.?|default|w/?o|kl|kampflos|r)\)?)"
_SIGN = rf"(?:\+|{DASH})"
_FORFEIT = rf"(?:{_SIGN}(?:{_TO}|/)?{_SIGN}|[01][Ff]?{_TO}[01][Ff]?|(?:½|1/2){_TO}0|0{_TO}(?:½|1/2)){_NOTE}?"
_FORFEIT_AT_END = re.compile(rf"(?<![^\s)}}])({_FORFEIT})(?=(?>(?:\s*+\{{[^}}]*+\}})*)\s*+\Z)")
# These also stand for castling, a null move, or who is better.
_AMBIGUOUS = re.compile(rf"0{DASH}0|{_SIGN}/?{_SIGN}")


def plain_result(text: str) -> str:
    """One of `RESULTS`, or the text itself if it is no result. A game that nobody has won is `*`."""
    text = text.strip()
    if is_forfeit(text):
        scores = re.sub(_NOTE + "$", "", text).rstrip("Ff")
        won = scores.startswith("+") or bool(re.match("1(?!/)", scores)), scores.endswith(("+", "1"))
        return {(True, False): "1-0", (False, True): "0-1"}.get(won, "*")
    result = re.sub(rf"\s*(?:{DASH}|:)\s*", "-", re.sub(r"½|0[.,]5", "1/2", text))
    return {"1/2": "1/2-1/2", "=-=": "1/2-1/2", "": "*", "?": "*"}.get(
        result, result if result in RESULTS else text
    )


def is_forfeit(text: str) -> bool:
    return bool(re.fullmatch(_FORFEIT, text.strip())) and not re.fullmatch(RESULT, text.strip())


def closing_forfeit(movetext: str, tagged: str) -> re.Match[str] | None:
    """The forfeit with which the moves end. Where it could be something else, the Result tag decides."""
    found = _FORFEIT_AT_END.search(movetext, max(len(movetext) - 1000, 0))
    if not found or not is_forfeit(found[0]):
        return None
    if not _AMBIGUOUS.fullmatch(found[0]):
        return found
    before = movetext[: found.start()].rstrip()
    agrees = is_forfeit(tagged) and plain_result(tagged) == plain_result(found[0])
    return found if not before or (agrees and not re.search(r"(?:^|\s)\d+\s?\.+$", before[-20:])) else None
