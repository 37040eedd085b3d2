"""Our own text format, which is typed from a booklet."""
