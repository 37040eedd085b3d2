"""Techniques. A rule only finds: it reads a state and yields deductions for the engine to apply."""
