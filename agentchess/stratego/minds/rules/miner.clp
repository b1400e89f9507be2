; A miner is cautious for as long as the enemy has bombs.
(vocabulary 1)

(defrule dismantle-a-bomb
  (enemy-bomb ?e) (distance ?e 1)
  => (assert (attack-bomb ?e)))

(defrule go-for-a-bomb
  (enemy-bomb ?e) (distance ?e ~1)
  => (assert (attack ?e)))

(defrule pass-for-a-bomb
  (not (my-rank-revealed)) (not (i-have-moved)) (or (enemy-unknown ?e) (enemy-higher-rank ?e))
  => (assert (stay)))

(defrule flee-while-needed
  (not (enemy-bombs-captured)) (or (i-have-moved) (my-rank-revealed)) (enemy-unknown ?e) (distance ?e 1)
  => (assert (flee ?e)))

(defrule wait-while-needed
  (not (enemy-bombs-captured)) (or (i-have-moved) (my-rank-revealed)) (enemy-unknown ?e) (distance ?e ~1)
  => (assert (stay)))

(defrule fight-when-not-needed
  (enemy-bombs-captured) (my-rank-revealed) (enemy-unknown ?e) (distance ?e 1)
  => (assert (attack ?e)))

(defrule wait-once-known
  (enemy-bombs-captured) (my-rank-revealed) (enemy-unknown ?e) (distance ?e ~1)
  => (assert (stay)))

(defrule probe-when-not-needed
  (enemy-bombs-captured) (not (my-rank-revealed)) (i-have-moved) (enemy-unknown ?e)
  => (assert (attack ?e)))

(defrule flee-once-known
  (my-rank-revealed) (enemy-higher-rank ?e)
  => (assert (flee ?e)))

(defrule bluff-when-not-needed
  (enemy-bombs-captured) (not (my-rank-revealed)) (enemy-higher-rank ?e)
  => (assert (stay)))

(defrule trade-once-known
  (my-rank-revealed) (enemy-equal-rank ?e)
  => (assert (attack ?e)))

(defrule face-an-equal-neighbour
  (not (my-rank-revealed)) (enemy-equal-rank ?e) (distance ?e 1)
  => (assert (stay)))

; An unknown neighbour matters more than a weak piece.

(defrule take-the-weaker
  (my-rank-revealed) (enemy-lower-rank ?e) (not (and (enemy-unknown ?other) (distance ?other 1)))
  => (assert (attack ?e)))

(defrule stay-hidden-from-the-weaker
  (not (my-rank-revealed)) (enemy-lower-rank ?e) (not (and (enemy-unknown ?other) (distance ?other 1)))
  => (assert (stay)))
