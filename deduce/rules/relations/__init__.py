"""Techniques for rules that tie two nearby cells: corners, consecutive digits and Kropki dots."""

from deduce.core.constraints.relations import Relation

KINDS = (Relation,)
