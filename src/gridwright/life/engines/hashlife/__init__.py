"""HashLife: the engine for regular patterns and vast step counts.

Gosper, "Exploiting regularities in large cellular spaces", Physica D 10, 1984.
`leaves` steps the smallest squares, `table` finds a square by its content, `recursion` finds what
it becomes, `store` holds the memory that they work in, and `engine` the root of the pattern.
"""
