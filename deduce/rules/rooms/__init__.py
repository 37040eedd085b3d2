"""Techniques for rooms whose shaded cells may not touch, and for the runs that cross them."""

KINDS = ("rooms.Packing", "rooms.RoomRun")
