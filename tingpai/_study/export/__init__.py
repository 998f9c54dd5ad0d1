"""Game logs as arrays, for training one's own model. docs/export.md defines them."""
