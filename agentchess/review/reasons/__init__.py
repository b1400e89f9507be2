"""Why a move is good or bad, in the words of chess. A reason is a claim that a search has borne out.

`explainer` is the way in. It makes a `Case` of a move, and asks the pieces what part each plays in it.
"""
