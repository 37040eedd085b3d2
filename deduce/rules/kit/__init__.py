"""What techniques share: cases, premises, graphs, pictures, figures and words."""
