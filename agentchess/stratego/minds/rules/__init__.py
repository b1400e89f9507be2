"""The agents of the thesis "Multi-agent Stratego": short sight, CLIPS rules and a central decision maker."""
