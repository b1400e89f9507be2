; The queen: stays at home in the opening, and hunts the king once her rival is gone.
(vocabulary 1)

(defrule wait-for-the-others
  (news (of opening))
  (me (danger none))
  =>
  (stay 0.35 "it is too early for me"))

(defrule hunt-the-king
  (news (of enemy-queen-captured))
  (move (id ?move) (nearer-king ?steps&:(> ?steps 0)) (danger none))
  =>
  (attack ?move (* 0.02 ?steps) "their queen is gone, so I close in"))

(defrule fork-with-check
  (move (id ?move) (danger none))
  (threat (move ?move) (kind king))
  (threat (move ?move) (kind ?kind&~king) (worth ?worth) (guarded no))
  =>
  (attack ?move (* 0.4 ?worth) (str-cat "I give check and attack a loose " ?kind)))
