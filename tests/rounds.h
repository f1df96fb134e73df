/* How many rounds a seeded test takes. */
#pragma once

#include <glib.h>

#ifdef __SANITIZE_ADDRESS__
#define SANITIZED 1
#else
#define SANITIZED 0
#endif

/* Twenty times as many with `-m thorough`. A quarter under the sanitizers, which make each ten times as dear,
 * and which find their faults on the first pass through a line. */
static inline int test_rounds(int usual)
{
    if (g_test_thorough())
        return 20 * usual;
    return SANITIZED ? (usual + 3) / 4 : usual;
}
