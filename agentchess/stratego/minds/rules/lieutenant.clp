; A lieutenant bluffs until its rank is known, and then attacks the unknown.
(vocabulary 1)

(defrule attack-once-known
  (my-rank-revealed) (enemy-unknown ?e)
  => (assert (attack ?e)))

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
  (my-rank-revealed) (enemy-equal-rank ?e)
  => (assert (stay)))

(defrule face-an-equal-neighbour
  (not (my-rank-revealed)) (enemy-equal-rank ?e) (distance ?e 1)
  => (assert (stay)))

(defrule bluff-towards-an-equal
  (not (my-rank-revealed)) (enemy-equal-rank ?e) (distance ?e ~1)
  => (assert (attack ?e)))
