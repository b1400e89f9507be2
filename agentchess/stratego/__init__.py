"""Stratego: the rules, armies of piece agents, and the manager of the 2012 competition."""
