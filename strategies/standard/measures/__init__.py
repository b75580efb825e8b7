"""The research measures. Each is an entry `(sample, clock, memory)` that sets `sample.value`."""
