// because of cooperative groups
#include <cooperative_groups.h>
int main() {}
