# The same engine, which setup.py compiles for processors with BMI2.
include "_search.pyx"
