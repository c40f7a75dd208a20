"""The parts of the `faults` benchmark. The tests in tests/services use them too."""
