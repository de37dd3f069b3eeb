"""Hand a problem to whichever build of HiGHS is at hand.

`problem` describes what goes in and what comes out. `native` calls highspy, and `browser` calls
HiGHS's WebAssembly build. Only `core.mip` uses them.
"""
