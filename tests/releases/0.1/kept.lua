-- A save, unlike a dump, also holds the tables that scripts keep.
assert(Save.Keep("keepsakes", { found = 0 }).found == 1)
