"""Speed, memory and success rates, against peers. Run `python -m benchmarks`."""
