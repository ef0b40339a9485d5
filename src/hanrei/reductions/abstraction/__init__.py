"""The over-approximation that the project file's `[abstract]` table asks for, and the test of its runs."""
