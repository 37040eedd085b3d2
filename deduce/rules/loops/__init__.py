"""Techniques for any puzzle whose lines form one loop, and for its pearls and stations."""

from deduce.core.constraints.loops import SingleLoop

KINDS = (SingleLoop,)
