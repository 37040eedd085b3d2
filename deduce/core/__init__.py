"""Facts, state, constraints and traces. Imports nothing else in deduce."""
