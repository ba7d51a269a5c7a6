"""Sorts floats on CUDA, OpenCL or the CPU."""

from fastsort._sort import sort

__all__ = ["sort"]
