/* A blueprint as the step reads it. */
#pragma once

#include "collision/list.h"
#include "dynamics/public/report.h"
#include "geometry/mass.h"

typedef struct {
    double inverse_mass; /* 0 when the solver cannot move it, as for inverse_inertia */
    double inverse_inertia;
    double mass;
    double gravity_scale;
    float reach; /* from the centre to the farthest corner; a radius is left out, as turning keeps it */
    float size;  /* the thickness of its thickest piece */
    PieceRange pieces;
    int32_t detail;
    uint8_t motion; /* a Motion */
    bool drags;     /* has damping */
} BodyModel;

/* What a step seldom needs of a body. Like bodies share one. */
typedef struct {
    MassProperties mass;
    Vec2 pivot; /* the point of its own frame that the world tracks: its centre of mass, unless static */
    double linear_damping, angular_damping;
    double charge;
    double area; /* of its solid shapes */
} BodyDetail;

/* What a shape is made of and what it meets. Frictions are square roots, so that mixing is a product. */
typedef struct {
    double kinetic_root, static_root;
    double restitution, tangential_restitution;
    Filter filter;
    int32_t sensor;
} PieceMaterial;

/* Where a corner meets other pieces of the same rigid whole, their outlines leave it in these directions.
 * A contact normal that leans toward either belongs to the neighbour: here it would be a snag. */
typedef struct {
    float left[2], right[2];
} GhostEdges;

typedef enum {
    PIECE_SOLID,
    PIECE_ONE_SIDED,
    PIECE_TWO_SIDED,
    PIECE_LINK,
    PIECE_INTANGIBLE, /* a particle that does not collide; areas and searches still find it */
} PieceKind;

enum {
    NO_GHOST_EDGES = -1
};

typedef struct {
    double radius;
    BodyIndex body;
    int32_t first_point; /* its corners from the body's pivot, then their normals; equal pieces share them */
    int32_t count;
    int32_t first_ghost_edges;
    int32_t material;
    int32_t source; /* the index of its shape or, for a link, of its joint */
    float size;     /* the length that its tolerances scale with; endless if it is not dynamic */
    PieceKind kind;
} Piece;

typedef struct {
    double speed, limit;
} Motor;

/* What only machines have. Nets and cloth are thousands of joints with none of it. */
typedef struct {
    OptionalRange limits;
    Motor motor;
    Vec2 axis; /* of unit length */
    Vec2 ground_a, ground_b;
    bool taut;
    double ratio;
    double max_force, max_torque;
    double correction_rate;
} Fittings;

typedef struct {
    Vec2 anchor_a, anchor_b; /* from each body's pivot */
    double length, reference_angle;
    double constant, damping; /* a rigid distance has an endless constant */
    double breaking_force, breaking_torque; /* endless if not given */
    const Fittings *fittings;
    BodyIndex a, b;
    JointIndex coupled[2]; /* of a gear */
    JointKind kind;
    bool collide, solid;
    bool is_mouse; /* a servo that only brakes its angle */
} JointModel;

typedef enum {
    PLAIN_NOT, /* needs its joint file's rows */
    PLAIN_PIN,
    PLAIN_DISTANCE,
} PlainKind;

/* Bare hinges and distance joints come in thousands, so the vector lanes have a short form of them. */
typedef struct {
    float anchors[4]; /* from each pivot; an anchor in the world is 0 here and read in full precision */
    float length, stiffness, damping, most_push;
    BodyIndex a, b;
    float easing; /* the sweeps take its bodies as this many times lighter; 1 except at a hub */
    uint8_t kind; /* a PlainKind */
    bool breakable;
} PlainJoint;

typedef struct {
    AreaParameters parameters; /* without its shape's points */
    BodyIndex follows;
    int32_t first_piece, piece_count; /* among area_pieces, in the area's frame */
    Aabb bounds;
} AreaModel;

typedef struct {
    GasParameters parameters;
    int32_t first, count; /* among members */
} GasModel;

typedef struct {
    ControlParameters parameters;
    int32_t first, count; /* among members */
    BodyIndex along_from, along_to;
} ControlModel;

/* One body's shapes cut into parts, in its own frame. Its lists serve one body after another. */
typedef struct {
    LIST(Vec2) corners;
    LIST(Piece) parts; /* first_point counts among `corners` */
    Patch weight;      /* a patch whose area is mass */
    Patch bulk;        /* the same at unit density, with surfaces as wires */

    /* Of one shape. */
    GArray *outline, *counts;
    LIST(Vec2) normals;
} Parts;

struct Blueprint {
    gatomicrefcount references;
    gsize finished;
    WorldParameters parameters;
    LIST(BodyModel) bodies;
    LIST(Kinematics) starts;
    LIST(BodyDetail) details;
    LIST(Piece) pieces;
    LIST(Piece) area_pieces;
    LIST(Vec2) points;
    LIST(PieceMaterial) materials;
    LIST(GhostEdges) ghost_edges;
    LIST(JointModel) joints;
    LIST(PlainJoint) plain_joints;
    GPtrArray *fittings; /* owns those that the joints point to */
    LIST(AreaModel) areas;
    LIST(GasModel) gases;
    LIST(ControlModel) controls;
    IndexList members;
    Parts parts;

    /* Set by blueprint_finish(). Body i's joints are body_joints[joints_start[i]] up to the next body's. */
    IndexList joints_start, body_joints;
    IndexList static_pieces, moving_pieces;
    PieceIndex first_link_piece;
    double lightest, heaviest; /* of the dynamic bodies */
    bool has_drag, has_breakable, has_kinematic, has_bounce;
};

/* Derives what needs the whole blueprint. Only the first call does anything. */
void blueprint_finish(Blueprint *blueprint);

/* Finds where static pieces, or the pieces of one body, meet. */
void blueprint_find_seams(Blueprint *blueprint);

void blueprint_ease_hubs(Blueprint *blueprint);

enum {
    JOINT_MOST_BODIES = 4
};

/* Lists the bodies that it acts on, and returns how many. */
int joint_bodies(const Blueprint *blueprint, const JointModel *joint, BodyIndex *bodies);

size_t blueprint_footprint(const Blueprint *blueprint);

/* Stores corners with their normals, and returns the first's index. */
int32_t blueprint_store_points(Blueprint *blueprint, const Vec2 *points, int count);
int32_t blueprint_store_convex(Blueprint *blueprint, const Convex *convex);

int32_t blueprint_store_material(Blueprint *blueprint, PieceMaterial material);
int32_t blueprint_store_detail(Blueprint *blueprint, BodyDetail detail);

static inline const BodyDetail *body_detail(const Blueprint *blueprint, BodyIndex body)
{
    return &blueprint->details.items[blueprint->bodies.items[body].detail];
}

static inline Convex piece_convex(const Blueprint *blueprint, const Piece *piece)
{
    const Vec2 *points = blueprint->points.items + piece->first_point;
    return (Convex){points, points + piece->count, piece->count, piece->radius};
}

static inline bool piece_is_segment(const Piece *piece)
{
    return piece->kind == PIECE_ONE_SIDED || piece->kind == PIECE_TWO_SIDED || piece->kind == PIECE_LINK;
}

static inline bool body_is_movable(const BodyModel *body)
{
    return body->inverse_mass > 0 || body->inverse_inertia > 0;
}
