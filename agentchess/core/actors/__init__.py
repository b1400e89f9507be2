"""Thespian, and no chess: actor systems, a traced base actor, and supervised rounds of questions."""
