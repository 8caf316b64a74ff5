/* Which CUDA toolkits build for which GPUs. 1208 stands for CUDA 12.8, and 120 for sm_120. */
#pragma once

/* The oldest architecture that CUDA 13 builds for. Its PTX runs on every later card. */
enum { OLDEST_ARCHITECTURE = 75 };

/* The first toolkit that builds for an architecture; 0 if any that is still in use does. */
int toolkit_first_for(long architecture);

/* A text's first number of the form 12.6 or 2024.06, as 1206 or 202406; 0 if it has none. */
int toolkit_version(const char *text);
