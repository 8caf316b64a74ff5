// For clang-tidy alone, whose CUDA wrapper includes this header, which CUDA 13 no longer has.
// nvcc also lets host code call these two.
int min(int a, int b);
int max(int a, int b);
