"""Country agents that bid plans for the whole turn, of which the mediator finds the best combination."""
