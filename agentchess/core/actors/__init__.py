"""All that touches Thespian: actor systems, a traced base actor, and supervised rounds of questions."""
