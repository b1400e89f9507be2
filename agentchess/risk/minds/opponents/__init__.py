"""The thesis's twelve opponents, written anew from descriptions of their behaviour. They have no agents."""
