# The library is for Python, whose arrays are on a real GPU.
PROGRAMS := softmax $(if $(filter cpu,$(BACKEND)),,libsoftmax.so)
KERNEL := softmax
libsoftmax.so_SOURCES := binding.cu softmax.cu
libsoftmax.so_FLAGS := -shared -Xcompiler -fPIC

include ../course.mk
