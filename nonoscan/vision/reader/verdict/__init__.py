"""How likely a reading is exactly right, and else what went wrong."""
