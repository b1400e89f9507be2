; A sergeant attacks whatever is not known to be stronger.
(vocabulary 1)

(defrule attack-the-unknown
  (enemy-unknown ?e)
  => (assert (attack ?e)))

(defrule flee-a-stronger-neighbour
  (my-rank-revealed) (enemy-higher-rank ?e) (distance ?e 1)
  => (assert (flee ?e)))

(defrule keep-a-distance
  (my-rank-revealed) (enemy-higher-rank ?e) (distance ?e ~1)
  => (assert (stay)))

(defrule bluff-the-stronger
  (not (my-rank-revealed)) (enemy-higher-rank ?e)
  => (assert (stay)))

(defrule trade-once-known
  (my-rank-revealed) (enemy-equal-rank ?e)
  => (assert (attack ?e)))

(defrule face-an-equal-neighbour
  (not (my-rank-revealed)) (enemy-equal-rank ?e) (distance ?e 1)
  => (assert (stay)))

(defrule bluff-towards-an-equal
  (not (my-rank-revealed)) (i-have-moved) (enemy-equal-rank ?e) (distance ?e ~1)
  => (assert (attack ?e)))

(defrule pass-for-a-bomb
  (not (my-rank-revealed)) (not (i-have-moved)) (enemy-equal-rank ?e) (distance ?e ~1)
  => (assert (stay)))

(defrule take-the-weaker
  (enemy-lower-rank ?e)
  => (assert (attack ?e)))
