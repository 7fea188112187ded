"""Which meaning a use of a short form has: mentions, their contexts, profiles, the choice, the general dictionary."""
