; How a rule scores a way: forward, left, backward, right or stay. This file is always the built-in one.
; docs/stratego/agents.md lists the facts that a piece is given.

(deffunction score (?behaviour ?way ?amount ?place) (note-preference ?behaviour ?way ?amount ?place))
