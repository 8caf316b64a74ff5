PROGRAMS := scan compact
KERNEL := scan
compact_SOURCES := compact.cu scan.cu

include ../course.mk
