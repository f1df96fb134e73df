/* A row is one number that a joint or contact wants to hold, and how it changes as bodies move. Every
 * constraint is a few rows, so the solvers know nothing of what they belong to. */
#pragma once

#include "dynamics/model/model.h"

/* A body as it moves. `center` is the blueprint's pivot. */
typedef struct {
    Vec2 center;
    Rotation rotation;
    double angle;
    Vec2 velocity;
    double spin;
} BodyState;

static inline Pose body_frame(const BodyState *body)
{
    return (Pose){body->center, body->rotation};
}

static inline Vec2 body_velocity_at(const BodyState *body, Vec2 arm)
{
    return vec2_add_scaled(body->velocity, vec2_left(arm), body->spin);
}

typedef enum {
    ROW_IDLE,     /* keeps a place, so that a joint's rows have the same indices from step to step */
    ROW_EQUAL,    /* holds the error at 0 */
    ROW_APART,    /* holds the error at 0 or above */
    ROW_SPRING,   /* pulls the error toward 0 */
    ROW_DRIVE,    /* moves at a speed, with a limited force */
    ROW_FRICTION, /* friction: a drive whose limit is a share of the force in the rows just before it */
} RowKind;

typedef struct {
    BodyIndex body;
    Vec2 linear;
    double angular;
    double arm; /* the lever's length if it turns with the body: a pull on it resists turning */
} RowTerm;

enum {
    ROW_MOST_TERMS = 4
};

typedef struct {
    RowKind kind;
    int count;
    RowTerm terms[ROW_MOST_TERMS];
    double error;
    double bend;               /* 1 / length, if the row's direction follows its ends */
    double stiffness, damping; /* of a spring */
    double speed; /* of a drive or friction; for other rows, the fastest that an error may be mended */
    double limit; /* a drive's force, or friction's coefficient */
    int span;     /* how many rows before it friction leans on, or a drive shares its limit with */
} Row;

static inline void row_add_term(Row *row, BodyIndex body, Vec2 linear, double angular, double arm)
{
    if (body == NO_BODY)
        return;
    for (int i = 0; i < row->count; i++) {
        if (row->terms[i].body == body) {
            row->terms[i].linear = vec2_add(row->terms[i].linear, linear);
            row->terms[i].angular += angular;
            return;
        }
    }
    row->terms[row->count++] = (RowTerm){body, linear, angular, arm};
}

/* How fast the row's error changes. */
static inline double row_speed(const Row *row, const BodyState *bodies)
{
    double speed = 0;
    for (int i = 0; i < row->count; i++) {
        const BodyState *body = &bodies[row->terms[i].body];
        speed += vec2_dot(row->terms[i].linear, body->velocity) + row->terms[i].angular * body->spin;
    }
    return speed;
}

/* The speed that a unit impulse gives the row: one over the mass felt along it. */
static inline double row_inverse_mass(const Row *row, const BodyModel *models)
{
    double inverse_mass = 0;
    for (int i = 0; i < row->count; i++) {
        const RowTerm *term = &row->terms[i];
        inverse_mass += models[term->body].inverse_mass * vec2_length_squared(term->linear) +
                        models[term->body].inverse_inertia * term->angular * term->angular;
    }
    return inverse_mass;
}
