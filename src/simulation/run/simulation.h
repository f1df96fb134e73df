/* A scene in motion: its own copy of the scene, the world built from it, and the step it has reached.
 *
 * Frame N is the state after N steps and after every input given at step N. */
#pragma once

#include "dynamics/public/report.h"
#include "scene/scene.h"
#include "simulation/run/input.h"

typedef struct Simulation Simulation;

Simulation *simulation_new(const Scene *scene);

/* The same, but quicker if the scene is an edited copy of `like`'s, which may be NULL. */
Simulation *simulation_new_like(const Scene *scene, const Simulation *like);

/* Goes on with the same bits, and may do so on another thread. */
Simulation *simulation_copy(const Simulation *simulation);
void simulation_free(Simulation *simulation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Simulation, simulation_free)

void simulation_set_threads(Simulation *simulation, int threads);

void simulation_step(Simulation *simulation);

/* An input that names nothing in the run, and any part of an edit that does not fit its scene, is passed
 * over. An edit keeps every motion, except those parts of a pose or velocity that it changes. */
void simulation_apply(Simulation *simulation, const Input *input);

/* For a caller that keeps no log. It changes the run's own scene between these two calls, and must leave it
 * sound. That costs what the changed objects cost, where making an Edit takes a pass over the scene. */
typedef struct {
    Scene *scene;
    SceneMark mark;
} LiveEdit;

LiveEdit simulation_begin_edit(Simulation *simulation);
void simulation_end_edit(Simulation *simulation, LiveEdit edit);

/* Throughout the next step, and through the centre of mass. It is not an input, so no log keeps it. */
void simulation_apply_force(Simulation *simulation, BodyIndex body, Vec2 force, double torque);

int simulation_step_number(const Simulation *simulation);
double simulation_time(const Simulation *simulation);
uint64_t simulation_hash(const Simulation *simulation);

/* Whether the frame is made of a recording's stored poses, and so has no forces. */
bool simulation_is_stored(const Simulation *simulation);

/* Whether it has formulas, rules or emitters, by which a step may change its scene. */
bool simulation_acts(const Simulation *simulation);

/* Both are borrowed until the next edit or restore. The scene has every edit so far, but starting poses. */
const Scene *simulation_scene(const Simulation *simulation);
const World *simulation_world(const Simulation *simulation);

/* The object that has stopped being finite, or NULL. */
const Object *simulation_blown_up_object(const Simulation *simulation);

/* The object whose formula, rule or copies have stopped the run, or NULL. */
const Object *simulation_faulty_object(const Simulation *simulation);

/* The message of that, and of every other object whose formulas or actions make no sense. */
GStrv simulation_dup_faults(const Simulation *simulation);

/* Fails, naming the object and the cause, if there is either. Steps then change nothing. */
bool simulation_check_finite(const Simulation *simulation, GError **error);

/* The translated name of one of the stages whose times world_cost() gives. */
const char *step_stage_label(StepStage stage);

/* Rules and emitters */

/* The rules that fired in the last step, in order, and the first of them that asks for a pause, or NULL. */
int simulation_firing_count(const Simulation *simulation);
const Object *simulation_fired_rule(const Simulation *simulation, int index);
const Object *simulation_pausing_rule(const Simulation *simulation);

/* Whether the run has, or has had, any formula, rule or emitter, and so may have changed its own scene. */
bool simulation_has_acted(const Simulation *simulation);

/* An emitter's copies are objects of simulation_scene(). The second gives what one is a copy of, unless that
 * has gone. */
bool simulation_is_copy(const Simulation *simulation, const char *id);
const Object *simulation_original_of(const Simulation *simulation, const char *id);
bool simulation_is_template(const Simulation *simulation, const char *id);

/* Keys */

bool simulation_uses_key(const Simulation *simulation, const char *key);
bool simulation_key_is_held(const Simulation *simulation, const char *key);

/* In lower case, ending with NULL. */
const char *const *simulation_held_keys(const Simulation *simulation);

/* Between objects and the world's indices. An id that is unknown, of another class or left out of the
 * run gives -1, which is NO_BODY and NO_JOINT; -1 gives NULL, and so does an index that a removal has left
 * vacant. */

BodyIndex simulation_find_body(const Simulation *simulation, const char *id);
JointIndex simulation_find_joint(const Simulation *simulation, const char *id);

const Object *simulation_body_object(const Simulation *simulation, BodyIndex body);
const Object *simulation_joint_object(const Simulation *simulation, JointIndex joint);
const Object *simulation_area_object(const Simulation *simulation, AreaIndex area);
const Object *simulation_control_object(const Simulation *simulation, ControlIndex control);

/* One of an event's bodies, which may have been removed. */
const Object *simulation_event_object(const Simulation *simulation, BodyIndex body);

/* For a walk over the whole scene with no look-ups: the body, joint, area, gas or control index of the object
 * at `position` in simulation_scene(), or -1. */
int simulation_index_at(const Simulation *simulation, int position);

/* The BodyIndex of every body and particle in the run. They are in the scene's order, which unlike their
 * indices is the same in every release. */
GArray *simulation_list_bodies(const Simulation *simulation);

/* The pose of a body or particle; the identity for NULL, which is the world. A body that is left out of
 * the run stands where the scene put it. */
Pose simulation_pose(const Simulation *simulation, const char *id);

typedef struct {
    Vec2 linear; /* of the centre of mass */
    double angular;
} MeanAcceleration;

/* Over the last step. */
MeanAcceleration simulation_acceleration(const Simulation *simulation, BodyIndex body);

/* The present frame */

/* An object with its present pose and velocity, to be released with object_unref(); NULL if unknown. */
const Object *simulation_dup_frame_object(const Simulation *simulation, const char *id);

/* A scene that starts where this frame stands. Copies are objects like any other in it. */
Scene *simulation_dup_frame_scene(const Simulation *simulation);

/* Makes a scene that has the frame's poses fit to start from. It loses the joints that have broken, what
 * rules have removed, the formulas for starts, and as much of each emitter's count as is spent. */
void simulation_make_start(const Simulation *simulation, Scene *scene);

/* Snapshots: packed, counted and never changed. One restores into any simulation, scene and all. */

typedef struct Snapshot Snapshot;

Snapshot *simulation_snapshot(const Simulation *simulation);
void simulation_restore(Simulation *simulation, const Snapshot *snapshot);

Snapshot *snapshot_ref(Snapshot *snapshot);
void snapshot_unref(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_unref)
