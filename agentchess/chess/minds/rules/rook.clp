; The rook: waits for the king to castle, then takes an open file and the seventh rank.
(vocabulary 1)

(defrule wait-for-castling
  (news (of opening))
  (me (moved no) (danger none))
  =>
  (stay 0.4 "the king may want to castle"))

(defrule look-for-a-file
  (news (of middlegame|endgame))
  (see (side friend) (kind pawn) (direction ahead))
  (move (id ?move) (direction left|right) (centre 2|3) (danger none))
  =>
  (wander ?move 0.06 "a pawn blocks my file"))

(defrule reach-the-seventh
  (me (rank ~7))
  (move (id ?move) (rank 7) (danger none))
  =>
  (attack ?move 0.1 "I reach the seventh rank"))
