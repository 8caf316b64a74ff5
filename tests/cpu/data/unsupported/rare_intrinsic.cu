// because of an intrinsic
__global__ void add(unsigned *x) {
    *x = __vsads4(*x, 1);
}
int main() {}
