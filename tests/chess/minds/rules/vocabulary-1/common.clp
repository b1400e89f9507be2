; A sample of version 1, which uses every fact, slot and function.
(vocabulary 1)

(defrule all-of-it
  (me (kind rook) (worth 5) (square a1) (rank 1) (centre 0) (danger none) (guarded no) (moved no) (radius 14))
  (see (side enemy) (square a7) (kind pawn) (worth 1) (strength weaker) (guarded no) (direction ahead)
       (distance 6) (attacks-me no))
  (move (id ?move) (direction ahead) (distance 6) (rank 7) (centre 1) (danger none) (guarded no) (takes a7)
        (becomes none) (nearer-king 6) (castles no) (back no) (luck ?))
  (threat (move ?move) (square h7) (kind king) (worth 20) (strength stronger) (guarded no))
  (siege (move ?move) (check yes) (escapes 4) (room ?))
  (news (of enemy-king) (direction ahead-right) (distance 13))
  =>
  (attack ?move 100 "a")
  (flee ?move 200 "b")
  (wander ?move 400 "c")
  (role hero ?move 800 "d")
  (avoid ?move 50 "e")
  (stay 25 "f"))
