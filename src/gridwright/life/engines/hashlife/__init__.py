"""HashLife: the engine for regular patterns and vast step counts.

Gosper, "Exploiting regularities in large cellular spaces", Physica D 10, 1984.
`leaves` steps the smallest squares, `kernels` holds the recursion, `store` the memory that it
works in, and `engine` the root of the pattern.
"""
