; The king: castles, hides until the endgame, and then joins the hunt.
(vocabulary 1)

(defrule castle
  (move (id ?move) (castles yes))
  =>
  (role shelter ?move 1 "I castle"))

(defrule hide
  (not (news (of endgame)))
  =>
  (stay 0.5 "it is not safe to walk about"))

(defrule join-the-hunt
  (news (of endgame))
  (move (id ?move) (nearer-king ?steps&~0))
  =>
  (attack ?move (* 0.08 ?steps) "I am needed near their king"))

; These two replace the common rules. Check must be answered in any case, and if the king fled for all that he
; is worth, no friend would get to take the attacker.

(defrule flee-a-weaker-enemy
  (me (danger ~none) (guarded yes))
  (move (id ?move) (danger none))
  =>
  (flee ?move 0.3 "I am in check"))

(defrule flee-when-unguarded
  (me (danger ~none) (guarded no))
  (move (id ?move) (danger none))
  =>
  (flee ?move 0.3 "I am in check"))
