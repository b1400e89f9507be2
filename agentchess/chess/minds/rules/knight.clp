; The knight: comes out early, keeps off the rim, and looks for forks.
(vocabulary 1)

(defrule develop
  (me (moved no))
  (move (id ?move))
  =>
  (role develop ?move 0.15 "I have not moved yet"))

(defrule seek-the-centre
  (me (centre ?here))
  (move (id ?move) (centre ?there&~?here))
  =>
  (wander ?move (* 0.04 (- ?there ?here)) "I am best in the centre"))

(defrule fork
  (move (id ?move) (danger none))
  (exists (threat (move ?move) (square ?one) (strength stronger))
          (threat (move ?move) (square ~?one) (strength stronger)))
  =>
  (attack ?move 2 "I fork two stronger pieces"))

(defrule hold-an-outpost
  (not (news (of endgame)))
  (me (centre 5|6) (danger none) (guarded yes))
  =>
  (stay 0.15 "I stand well here"))
