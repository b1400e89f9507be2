; The general is as wary of the unknown as the marshal, and so may pass for it.
(vocabulary 1)

(defrule attack-once-the-spy-is-gone
  (enemy-spy-captured) (enemy-unknown ?e)
  => (assert (attack ?e)))

(defrule strike-first
  (enemy-unknown ?e) (distance ?e 1)
  => (assert (attack ?e)))

(defrule beware-of-the-spy
  (not (enemy-spy-captured)) (enemy-unknown ?e) (distance ?e ~1)
  => (assert (stay)))

(defrule trade-once-known
  (my-rank-revealed) (enemy-equal-rank ?e)
  => (assert (attack ?e)))

(defrule face-an-equal-neighbour
  (not (my-rank-revealed)) (enemy-equal-rank ?e) (distance ?e 1)
  => (assert (stay)))

(defrule bluff-towards-an-equal
  (not (my-rank-revealed)) (enemy-equal-rank ?e) (distance ?e ~1)
  => (assert (attack ?e)))

(defrule take-the-weaker
  (enemy-lower-rank ?e)
  => (assert (attack ?e)))
