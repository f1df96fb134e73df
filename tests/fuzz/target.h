/* What each fuzz target defines. libFuzzer drives it, and so does seeded.c among the ordinary tests. */
#pragma once

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A refusal must be fit to show. */
static inline void check_refusal(const GError *error)
{
    g_assert_nonnull(error);
    g_assert_cmpstr(error->message, !=, "");
    g_assert_true(g_utf8_validate(error->message, -1, NULL));
}
