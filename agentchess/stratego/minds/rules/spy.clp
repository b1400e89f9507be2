; The spy lies low until the marshal stands next to it.
(vocabulary 1)

(defrule slip-away
  (i-have-moved) (enemy-unknown ?e)
  => (assert (flee ?e)))

(defrule pass-for-a-bomb
  (not (i-have-moved)) (enemy-unknown ?e)
  => (assert (stay)))

(defrule kill-the-marshal
  (enemy-marshal ?e) (distance ?e 1)
  => (assert (attack-marshal ?e)))

(defrule let-the-marshal-come
  (enemy-marshal ?e) (distance ?e ~1)
  => (assert (stay)))
