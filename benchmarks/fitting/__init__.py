"""Fits the weights in engine/fitted: python -m benchmarks.fitting --help"""
