"""Techniques for any puzzle whose lines form one loop."""

from deduce.core.constraints.loops import SingleLoop

KINDS = (SingleLoop,)
