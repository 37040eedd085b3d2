"""Techniques for rules on which digits some cells hold: odd and even, renbans, quadruples."""

from deduce.core.constraints.contents import Quadruple, Renban, Restricted

KINDS = (Quadruple, Renban, Restricted)
