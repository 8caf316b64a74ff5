PROGRAMS := histogram skew
KERNEL := histogram
skew_SOURCES := skew.cu histogram.cu

include ../course.mk
