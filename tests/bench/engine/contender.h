/* An engine as the benchmark drives it. Each runs one crowd at a time. */
#pragma once

#include "crowds.h"

typedef struct {
    const char *name;
    bool threaded;
    void (*build)(const Crowd *crowd, int threads);
    void (*step)(void);
    Pose (*pose)(int body);
    size_t (*bytes)(void); /* NULL if it cannot tell */
    void (*destroy)(void);
} Contender;

extern const Contender carom_fast, carom_precise, box2d_3, box2d_2, chipmunk;
