"""Running a program on tests, and exporting the tests to other judges."""
