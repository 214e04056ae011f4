"""Ways to hold cells. None of them knows how a cell changes.

rows       rows of bits, for a dish
blocks     8×8 blocks, which pass between files, trees and engines
patch      a small pattern as a dictionary of blocks, with its algebra
quadtree   a pattern's cells, with every repeated square stored once
hashcons   hash consing: numbering a level's distinct squares
algebra    trees turned, mirrored and combined
matching   the places at which one tree lies in another
components a tree's connected parts
snapshot   any of rows, blocks, a patch and a tree, as an engine takes and gives them
state      cells with their rule, topology and generation
"""
