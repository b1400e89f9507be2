"""What every game stands on. Nothing here knows the rules of any."""
