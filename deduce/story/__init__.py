"""A solve as a setter would tell it: its outline, and its routine steps in shorthand."""
