PROGRAMS := gpu_check

include ../course.mk
