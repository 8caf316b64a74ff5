// because of textures and surfaces
__global__ void look(cudaTextureObject_t image) {}
int main() {}
