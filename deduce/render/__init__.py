"""Everything that a reader sees of a trace. Renderers read only the trace and its genre."""
