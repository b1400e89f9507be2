; The bishop: comes out early, and forks along its diagonals.
(vocabulary 1)

(defrule develop
  (me (moved no))
  (move (id ?move))
  =>
  (role develop ?move 0.2 "I have not moved yet"))

(defrule seek-the-centre
  (me (centre ?here))
  (move (id ?move) (centre ?there&:(> ?there ?here)))
  =>
  (wander ?move (* 0.015 (- ?there ?here)) "the diagonals are longer there"))

(defrule fork
  (move (id ?move) (danger none))
  (exists (threat (move ?move) (square ?one) (strength stronger))
          (threat (move ?move) (square ~?one) (strength stronger)))
  =>
  (attack ?move 2 "I fork two stronger pieces"))

(defrule let-the-others-develop
  (news (of opening))
  (me (moved yes) (danger none))
  =>
  (stay 0.15 "others should come out first"))
