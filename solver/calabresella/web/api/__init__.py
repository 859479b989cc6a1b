"""The pages' questions and their answers, as plain functions."""
