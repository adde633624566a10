"""Each module's `requests(world)` lists, for each of its routes, a request that a member may make."""
