/* How many rounds a seeded test takes. */
#pragma once

#include <glib.h>

/* Twenty times as many with `-m thorough`. A quarter under the sanitizers, which make each ten times as dear,
 * and which find their faults on the first pass through a line. */
static inline int test_rounds(int usual)
{
    if (g_test_thorough())
        return 20 * usual;
#ifdef __SANITIZE_ADDRESS__
    return (usual + 3) / 4;
#else
    return usual;
#endif
}
