; A scout gives its life to learn a rank.
(vocabulary 1)

(defrule probe-the-unknown
  (enemy-unknown ?e)
  => (assert (attack ?e)))

(defrule flee-once-known
  (my-rank-revealed) (enemy-higher-rank ?e)
  => (assert (flee ?e)))

(defrule flee-a-stronger-neighbour
  (not (my-rank-revealed)) (i-have-moved) (enemy-higher-rank ?e) (distance ?e 1)
  => (assert (flee ?e)))

(defrule keep-a-distance
  (not (my-rank-revealed)) (i-have-moved) (enemy-higher-rank ?e) (distance ?e ~1)
  => (assert (stay)))

(defrule pass-for-a-bomb
  (not (my-rank-revealed)) (not (i-have-moved)) (enemy-higher-rank ?e)
  => (assert (stay)))
