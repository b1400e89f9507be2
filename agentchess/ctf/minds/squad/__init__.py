"""Our own team. It knows the rules, and no map."""
