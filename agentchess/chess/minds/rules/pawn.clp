; The pawn: takes the centre, shelters the king, and runs when the board has emptied.
(vocabulary 1)

(defrule promote
  (move (id ?move) (becomes queen) (danger ?danger) (guarded ?guarded))
  =>
  (role promote ?move (if (or (eq ?danger none) (eq ?guarded yes)) then 8 else 0.5) "I become a queen"))

(defrule run-for-promotion
  (news (of endgame))
  (move (id ?move) (rank ?rank))
  =>
  (role promote ?move (+ 0.3 (* 0.05 ?rank)) "the last rank is in reach"))

(defrule take-the-centre
  (news (of opening|middlegame))
  (move (id ?move) (centre ?centre&:(>= ?centre 5)))
  =>
  (role advance ?move (* 0.15 (- ?centre 4)) "I take the centre"))

(defrule keep-the-chain
  (move (id ?move) (guarded yes))
  =>
  (role advance ?move 0.05 "a friend covers me there"))

(defrule shelter-the-king
  (not (news (of endgame)))
  (me (centre ?centre&:(<= ?centre 3)))
  (see (side friend) (kind king) (direction behind|behind-left|behind-right) (distance 1|2))
  =>
  (role shelter stay 0.4 "I shelter the king"))
