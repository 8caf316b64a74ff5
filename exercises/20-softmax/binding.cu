// What Python calls. C++ adds a function's types to its name, and extern "C" leaves the name plain.

void softmax(int rows, int cols, const float *x, float *y);

extern "C" void call_softmax(int rows, int cols, const float *x, float *y) {
    softmax(rows, cols, x, y);
}
