"""Techniques for any puzzle whose lines form one loop, and for its pearls and stations."""

KINDS = ("loops.SingleLoop",)
