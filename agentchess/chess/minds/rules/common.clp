; Rules for every piece. A rule of the same name in a piece's own file takes the place of one here.
; Amounts are roughly in pawns. docs/experimenting/rules.md lists the facts and the functions.
(vocabulary 1)

; Attack

(defrule capture
  (see (side enemy) (square ?square) (kind ?kind) (worth ?worth))
  (move (id ?move) (takes ?square))
  =>
  (attack ?move (+ ?worth 0.2) (str-cat "I take a " ?kind)))

(defrule threaten
  (move (id ?move) (danger none))
  (or (threat (move ?move) (kind ?kind&~king) (worth ?worth) (strength stronger))
      (threat (move ?move) (kind ?kind&~king) (worth ?worth) (strength ~stronger) (guarded no)))
  =>
  (attack ?move (* 0.04 ?worth) (str-cat "I threaten a " ?kind)))

(defrule stalk
  (move (id ?move) (direction ?way) (danger none))
  (exists (see (side enemy) (strength weaker) (guarded no) (direction ?way)))
  =>
  (attack ?move 0.03 "a weaker enemy stands alone that way"))

(defrule mate
  (siege (move ?move) (check yes) (escapes 0))
  (or (move (id ?move) (danger none))
      (move (id ?move) (danger stronger) (guarded yes)))
  =>
  (attack ?move 6 "I give check, and I see no escape"))

(defrule tighten-the-net
  (news (of endgame))
  (siege (move ?move) (room ?room))
  (move (id ?move) (danger none))
  =>
  (attack ?move (* 0.008 (- 64 ?room)) "I leave their king little room"))

; Flee

(defrule flee-a-weaker-enemy
  (me (worth ?mine) (guarded yes))
  (see (side enemy) (attacks-me yes) (strength weaker) (kind ?kind) (worth ?theirs))
  (not (see (side enemy) (attacks-me yes) (worth ?less&:(< ?less ?theirs))))
  (move (id ?move))
  =>
  (flee ?move (* 0.8 (- ?mine ?theirs)) (str-cat "a " ?kind " attacks me")))

(defrule flee-when-unguarded
  (me (worth ?mine) (danger ~none) (guarded no))
  (move (id ?move))
  =>
  (flee ?move (* 0.8 ?mine) "I am attacked, and nobody guards me"))

; Avoid

(defrule avoid-hanging
  (me (worth ?mine))
  (move (id ?move) (danger ~none) (guarded no))
  =>
  (avoid ?move ?mine "I would be taken for nothing"))

(defrule avoid-a-weaker-enemy
  (me (worth ?mine))
  (move (id ?move) (danger weaker) (guarded yes))
  =>
  (avoid ?move (- ?mine 1) "a weaker enemy would take me"))

(defrule avoid-an-exchange
  (me (worth ?mine))
  (move (id ?move) (danger equal) (guarded yes) (takes ?square))
  =>
  (avoid ?move (if (eq ?square none) then 0.1 else 0.15) "I would be exchanged"))

(defrule avoid-stalemate
  (news (of enemy-has-no-officers))
  (siege (move ?move) (check no) (escapes 0))
  =>
  (avoid ?move 12 "their king could not move"))

(defrule avoid-going-back
  (move (id ?move) (back yes))
  =>
  (avoid ?move 0.25 "I have just come from there"))

; Wander

(defrule wander
  (move (id ?move) (danger none) (luck ?luck))
  =>
  (wander ?move (* 0.001 ?luck) "I feel like it"))
