PROGRAMS := attention
KERNEL := attention

include ../course.mk
