// because of a declaration that depends on __CUDA_ARCH__
struct Padded {
#ifdef __CUDA_ARCH__
    int extra;
#endif
    int value;
};
int main() {}
