"""Pointing and pairs where cells see each other by more than one house, or by a variant's rule."""

from deduce.core.constraints.leftovers import Leftovers
from deduce.core.constraints.relations import FullShare, Relation, Twin

KINDS = (Relation, Twin, FullShare, Leftovers)
