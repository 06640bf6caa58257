// Reads a view's target sample by sample, whether or not it is MULTISAMPLED.

#ifdef MULTISAMPLED
#define TARGET sampler2DMS
const int target_samples = 4;
#else
#define TARGET sampler2D
const int target_samples = 1;
#endif
