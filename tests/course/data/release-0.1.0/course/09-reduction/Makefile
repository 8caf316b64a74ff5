PROGRAMS := sum
KERNEL := sum

include ../course.mk
