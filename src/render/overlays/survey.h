/* Reading a frame into a diagram, one overlay at a time. */
#pragma once

#include "render/overlays/diagram.h"

typedef struct {
    const Simulation *simulation;
    const World *world;
    Diagram *diagram;
    Aabb view;            /* what lies outside may be left out */
    GHashTable *selected; /* the ids to keep to; NULL for everything */
    guint limit;          /* the number of glyphs at which the present overlay stops */
} Survey;

/* Whether to add glyphs about an object, or about a pair if `other` is not NULL. If so they are named. */
bool survey_enter(const Survey *survey, const char *id, const char *other);

/* An array of PieceIndex. */
GArray *survey_pieces_in_view(const Survey *survey);

/* Of bodies, joints and areas: survey-objects.c */
void survey_fields(const Survey *survey);
void survey_sleep(const Survey *survey);
void survey_islands(const Survey *survey);
void survey_strain(const Survey *survey);
void survey_velocities(const Survey *survey);
void survey_forces(const Survey *survey);
void survey_centers(const Survey *survey);
void survey_ids(const Survey *survey);

/* Of the collision pipeline: survey-collisions.c */
void survey_tree(const Survey *survey);
void survey_bounds(const Survey *survey);
void survey_candidates(const Survey *survey);
void survey_differences(const Survey *survey);
void survey_gjk(const Survey *survey);
void survey_epa(const Survey *survey);
void survey_translations(const Survey *survey);
void survey_normals(const Survey *survey);
void survey_impulses(const Survey *survey);
void survey_contacts(const Survey *survey);
