/* What a recording keeps of each step besides its inputs: a hash, to tell whether this engine still
 * reproduces the run, and the bodies' poses, to show it when not. */
#pragma once

#include "formats/json/json.h"
#include "simulation/run/simulation.h"
#include "simulation/timeline/packed.h"

/* Counted, and never changed once it has been read from its file. Its steps start at 1. */
typedef struct Track Track;

Track *track_new(void);
Track *track_ref(Track *track);
void track_unref(Track *track);

void track_append_hash(Track *track, uint64_t hash);
uint64_t track_hash(const Track *track, int step);

/* The poses of the steps after the last block's, up to `last_step`. They stay packed until shown. */
void track_append_block(Track *track, int last_step, Packed poses);

/* Codes the poses of consecutive frames as one block. */
typedef struct TrackWriter TrackWriter;

TrackWriter *track_writer_new(const Simulation *simulation);
void track_writer_free(TrackWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrackWriter, track_writer_free)

/* `broken` lists the ids of the joints that broke in this step, and ends with NULL. `transcript` is the
 * step's, or NULL. */
void track_writer_append(TrackWriter *writer, const Simulation *simulation, const char *const *broken,
                         const json_t *transcript);
const GByteArray *track_writer_bytes(const TrackWriter *writer);

typedef struct TrackReader TrackReader;

TrackReader *track_reader_new(Track *track);
void track_reader_free(TrackReader *reader);

/* Removes the joints that broke in the simulation's step and repeats its changes. Then gives the bodies the
 * stored poses, and the velocities that follow from them. */
void track_reader_place(TrackReader *reader, Simulation *simulation);

/* The ids of those joints. */
const char *const *track_reader_broken(const TrackReader *reader);
