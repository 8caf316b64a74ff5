PROGRAMS := heat plate heat_step
KERNEL := heat_step
heat_COMPILER = $(CC) -O2
heat_SOURCES := heat.c

include ../course.mk
