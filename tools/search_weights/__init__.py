"""Fits the weights in engine/fitted: python -m tools.search_weights --help"""
