# The same engine, which setup.py compiles for processors with AVX2 and BMI2.
include "_search.pyx"
