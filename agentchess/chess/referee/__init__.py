"""Chess for the referee: its rules, openings, records and players."""
