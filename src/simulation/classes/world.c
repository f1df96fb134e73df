/* The world's own settings and totals. A run has these from the start, and never gains or loses them. */
#include "simulation/run/descriptor.h"

const RunDescriptor world_run = {NUMBERING_NONE};
