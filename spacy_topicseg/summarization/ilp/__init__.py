"""The integer program that covers concepts within a budget, and its solvers."""
