"""Techniques for rooms whose shaded cells may not touch, and for the runs that cross them."""

from deduce.core.constraints.rooms import Packing, RoomRun

KINDS = (Packing, RoomRun)
