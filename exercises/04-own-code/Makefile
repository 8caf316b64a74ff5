PROGRAMS := copy_share sin_timing estimate_pi find_primes count_twins
sin_timing_FLAGS := -lcublas -Xcompiler -fopenmp

# This one is plain C, so that it builds and runs on a node with no CUDA.
find_primes_SOURCES := find_primes.c
find_primes_COMPILER := gcc -O2

# Only the job that runs `make sources` needs the Python files.
SCRIPTS := $(if $(filter sources,$(MAKECMDGOALS)),*.py)

include ../course.mk
