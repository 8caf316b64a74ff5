PROGRAMS := spmv
KERNEL := spmv

include ../course.mk
