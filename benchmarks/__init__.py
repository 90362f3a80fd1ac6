"""Benchmarks of whole processes, run side by side so that their ratios hold on any machine."""
