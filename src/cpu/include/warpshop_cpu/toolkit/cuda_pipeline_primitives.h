// __pipeline_memcpy_async, __pipeline_commit and __pipeline_wait_prior.
#pragma once
#pragma GCC system_header
#include "../async_copies.h"
