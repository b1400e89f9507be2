; For all ranks. A rank's own rules assert behaviours, such as (attack north-west) or (stay),
; and these rules turn each into scores. A behaviour counts once, however many rules assert it.
(vocabulary 1)

; What a step is worth to a piece that attacks. It gains ?closer squares on the enemy along its own
; line, and the enemy is ?aside squares off that line.
(deffunction pull (?closer ?aside)
  (if (= ?closer 0) then (return -50))
  (bind ?strength (if (= ?aside 0) then 200 else 150))
  (/ (if (> ?closer 0) then ?strength else (- 0 ?strength)) (+ (abs ?closer) (abs ?aside))))

(deffunction steer (?behaviour ?sign ?place ?north ?west)
  (score ?behaviour forward (* ?sign (pull ?north ?west)) ?place)
  (score ?behaviour left (* ?sign (pull ?west ?north)) ?place)
  (score ?behaviour backward (* ?sign (pull (- 0 ?north) ?west)) ?place)
  (score ?behaviour right (* ?sign (pull (- 0 ?west) ?north)) ?place))

(deffacts ways
  (way north forward) (way west left) (way south backward) (way east right))

(defrule score-attack
  (attack ?place) (offset ?place ?north ?west)
  => (steer attack 1 ?place ?north ?west))

(defrule score-flee
  (flee ?place) (offset ?place ?north ?west)
  => (steer flee -1 ?place ?north ?west))

(defrule score-stay
  (stay)
  => (score stay stay 250 here))

(defrule score-avoid
  (avoid ?place) (way ?place ?way)
  => (score avoid ?way -1000 ?place))

(defrule score-attack-bomb
  (attack-bomb ?place) (way ?place ?way)
  => (score attack-bomb ?way 1000 ?place))

(defrule score-attack-marshal
  (attack-marshal ?place) (way ?place ?way)
  => (score attack-marshal ?way 10000 ?place))

(defrule score-wander
  (wander)
  => (score wander forward 50 here) (score wander left 25 here)
     (score wander backward 10 here) (score wander right 25 here))

; What every piece does.

(deffacts restless (wander))

(defrule keep-off-a-bomb
  (not (my-rank miner)) (enemy-bomb ?e) (distance ?e 1)
  => (assert (avoid ?e)))
