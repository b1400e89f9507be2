; A captain attacks the unknown only while it has surprise on its side.
(vocabulary 1)

(defrule hold-once-known
  (my-rank-revealed) (enemy-unknown ?e)
  => (assert (stay)))

(defrule attack-by-surprise
  (not (my-rank-revealed)) (i-have-moved) (enemy-unknown ?e)
  => (assert (attack ?e)))

(defrule pass-for-a-bomb
  (not (my-rank-revealed)) (not (i-have-moved)) (enemy-unknown ?e)
  => (assert (stay)))

(defrule flee-once-known
  (my-rank-revealed) (enemy-higher-rank ?e)
  => (assert (flee ?e)))

(defrule bluff-a-stronger-neighbour
  (not (my-rank-revealed)) (enemy-higher-rank ?e) (distance ?e 1)
  => (assert (stay)))

(defrule bluff-towards-the-stronger
  (not (my-rank-revealed)) (enemy-higher-rank ?e) (distance ?e ~1)
  => (assert (attack ?e)))

(defrule hold-off-an-equal
  (enemy-equal-rank ?e)
  => (assert (stay)))

(defrule take-the-weaker
  (enemy-lower-rank ?e)
  => (assert (attack ?e)))
