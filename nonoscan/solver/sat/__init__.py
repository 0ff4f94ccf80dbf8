"""The hardest puzzles go to the SAT solver CaDiCaL, in a process of its own."""
