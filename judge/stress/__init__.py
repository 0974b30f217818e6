"""A generator -> the smallest input that the solution fails."""
