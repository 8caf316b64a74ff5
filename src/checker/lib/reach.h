// On the model: what can be learnt of the sizes that are too large to run whole.
#pragma once

namespace warpshop {

// Samples each size that has not been tried, which shows refused launches and overruns. If the grid
// stops growing, it then runs a size at which a loop over the grid must go round again.
void reach_further();

} // namespace warpshop
