PROGRAMS := hgemm
KERNEL := hgemm

include ../course.mk
