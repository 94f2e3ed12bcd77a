"""Playing for points."""
