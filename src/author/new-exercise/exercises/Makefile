PROGRAMS := NAME
KERNEL := NAME

include ../course.mk
