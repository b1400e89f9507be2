; A major attacks the unknown and the weaker.
(vocabulary 1)

(defrule attack-the-unknown
  (enemy-unknown ?e)
  => (assert (attack ?e)))

(defrule flee-the-stronger
  (enemy-higher-rank ?e)
  => (assert (flee ?e)))

(defrule bluff-a-stronger-neighbour
  (not (my-rank-revealed)) (enemy-higher-rank ?e) (distance ?e 1)
  => (assert (stay)))

(defrule bluff-towards-the-stronger
  (not (my-rank-revealed)) (enemy-higher-rank ?e) (distance ?e ~1)
  => (assert (attack ?e)))

(defrule hold-off-an-equal
  (my-rank-revealed) (enemy-equal-rank ?e)
  => (assert (stay)))

(defrule face-an-equal-neighbour
  (not (my-rank-revealed)) (enemy-equal-rank ?e) (distance ?e 1)
  => (assert (stay)))

(defrule bluff-towards-an-equal
  (not (my-rank-revealed)) (enemy-equal-rank ?e) (distance ?e ~1)
  => (assert (attack ?e)))

(defrule take-the-weaker
  (enemy-lower-rank ?e)
  => (assert (attack ?e)))
