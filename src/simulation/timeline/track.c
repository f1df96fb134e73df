/* Codes poses as whole multiples of a quantum, each as its difference from a straight line through the
 * last two. Bodies mostly coast or rest, so nearly all of these are tiny and deflate well. */
#include "simulation/timeline/track.h"

#include "scene/references.h"
#include "simulation/run/descriptor.h"
#include "simulation/run/simulation-private.h"

enum {
    ANGLE_EXPONENT = -12,
    COARSEST_EXPONENT = -12,
    FINEST_EXPONENT = -64,
    STEPS_ACROSS_A_BODY_EXPONENT = 10,
    CHANNELS = 3, /* x, y and angle */
};

typedef struct {
    int first_step, last_step;
    Packed poses;
} Block;

struct Track {
    GArray *hashes;
    GArray *blocks;
};

/* One coordinate of one body. Sums wrap, so that any bytes decode to something. */
typedef struct {
    uint64_t value, slope;
} Channel;

typedef struct {
    int exponent;     /* a length's quantum is 2 to this power, in metres */
    GArray *channels; /* of each body, in the order of the scene */
    bool fresh;       /* the channels have no values yet */
} Predictor;

/* The track */

static void block_clear(gpointer data)
{
    g_bytes_unref(((Block *)data)->poses.bytes);
}

Track *track_new(void)
{
    Track *track = g_atomic_rc_box_new(Track);
    track->hashes = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    track->blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    g_array_set_clear_func(track->blocks, block_clear);
    return track;
}

Track *track_ref(Track *track)
{
    return g_atomic_rc_box_acquire(track);
}

static void track_clear(gpointer data)
{
    Track *track = data;
    g_array_unref(track->hashes);
    g_array_unref(track->blocks);
}

void track_unref(Track *track)
{
    g_atomic_rc_box_release_full(track, track_clear);
}

void track_append_hash(Track *track, uint64_t hash)
{
    g_array_append_val(track->hashes, hash);
}

uint64_t track_hash(const Track *track, int step)
{
    return g_array_index(track->hashes, uint64_t, step - 1);
}

void track_append_block(Track *track, int last_step, Packed poses)
{
    GArray *blocks = track->blocks;
    int first_step = blocks->len > 0 ? g_array_index(blocks, Block, blocks->len - 1).last_step + 1 : 1;
    Block block = {first_step, last_step, poses};
    g_bytes_ref(poses.bytes);
    g_array_append_val(blocks, block);
}

/* Prediction, the same in both directions */

static Predictor predictor_new(int exponent)
{
    return (Predictor){exponent, g_array_new(FALSE, TRUE, sizeof(Channel))};
}

static Channel *predictor_begin_frame(Predictor *predictor, guint bodies)
{
    predictor->fresh = predictor->channels->len != bodies * CHANNELS;
    if (predictor->fresh) {
        g_array_set_size(predictor->channels, 0);
        g_array_set_size(predictor->channels, bodies * CHANNELS);
    }
    return (Channel *)predictor->channels->data;
}

static void channel_advance(Channel *channel, uint64_t residual, bool fresh)
{
    channel->slope += residual;
    channel->value += channel->slope;
    if (fresh)
        channel->slope = 0;
}

/* Writing */

struct TrackWriter {
    Predictor predictor;
    GByteArray *bytes;
};

static void put_unsigned(GByteArray *bytes, uint64_t number)
{
    guint8 digits[10];
    guint count = 0;
    for (; number >= 0x80; number >>= 7)
        digits[count++] = (guint8)(number | 0x80);
    digits[count++] = (guint8)number;
    g_byte_array_append(bytes, digits, count);
}

static void put_signed(GByteArray *bytes, uint64_t number)
{
    put_unsigned(bytes, number << 1 ^ (0 - (number >> 63)));
}

static int choose_exponent(const Simulation *simulation)
{
    int exponent = COARSEST_EXPONENT;
    for (BodyIndex body = 0; body < world_body_count(simulation->world); body++) {
        const Object *object = simulation_body_object(simulation, body);
        double extent = object != NULL ? run_descriptor(object)->moving_extent(object) : 0;
        if (extent > 0)
            exponent = MIN(exponent, ilogb(extent) - STEPS_ACROSS_A_BODY_EXPONENT);
    }
    return MAX(exponent, FINEST_EXPONENT);
}

TrackWriter *track_writer_new(const Simulation *simulation)
{
    TrackWriter *writer = g_new(TrackWriter, 1);
    *writer = (TrackWriter){predictor_new(choose_exponent(simulation)), g_byte_array_new()};
    put_unsigned(writer->bytes, -writer->predictor.exponent);
    return writer;
}

void track_writer_free(TrackWriter *writer)
{
    g_array_unref(writer->predictor.channels);
    g_byte_array_unref(writer->bytes);
    g_free(writer);
}

static void put_coordinate(TrackWriter *writer, Channel *channel, double coordinate, int exponent)
{
    int64_t value = (int64_t)fmin(fmax(round(ldexp(coordinate, -exponent)), -0x1p62), 0x1p62);
    uint64_t residual = (uint64_t)value - channel->value - channel->slope;
    put_signed(writer->bytes, residual);
    channel_advance(channel, residual, writer->predictor.fresh);
}

void track_writer_append(TrackWriter *writer, const Simulation *simulation, const char *const *broken)
{
    g_autoptr(GArray) bodies = simulation_list_bodies(simulation);
    Channel *channel = predictor_begin_frame(&writer->predictor, bodies->len);
    put_unsigned(writer->bytes, bodies->len);
    for (guint i = 0; i < bodies->len; i++) {
        Kinematics now = world_body_kinematics(simulation->world, g_array_index(bodies, BodyIndex, i));
        put_coordinate(writer, channel++, now.position.x, writer->predictor.exponent);
        put_coordinate(writer, channel++, now.position.y, writer->predictor.exponent);
        put_coordinate(writer, channel++, now.angle, ANGLE_EXPONENT);
    }
    for (; *broken != NULL; broken++) {
        put_unsigned(writer->bytes, strlen(*broken));
        g_byte_array_append(writer->bytes, (const guint8 *)*broken, strlen(*broken));
    }
    put_unsigned(writer->bytes, 0);
}

const GByteArray *track_writer_bytes(const TrackWriter *writer)
{
    return writer->bytes;
}

/* Reading. Blocks have passed their checksums, so one that ends early is read as zeros, not reported. */

struct TrackReader {
    Track *track;
    const Block *block; /* NULL before the first read */
    GBytes *plain;
    const guint8 *next, *end;
    int step; /* the last one decoded */
    Predictor predictor;
    GPtrArray *broken;
};

TrackReader *track_reader_new(Track *track)
{
    TrackReader *reader = g_new0(TrackReader, 1);
    reader->track = track_ref(track);
    reader->predictor = predictor_new(0);
    reader->broken = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    return reader;
}

void track_reader_free(TrackReader *reader)
{
    g_bytes_unref(reader->plain);
    g_array_unref(reader->predictor.channels);
    g_ptr_array_unref(reader->broken);
    track_unref(reader->track);
    g_free(reader);
}

static uint64_t get_unsigned(TrackReader *reader)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && reader->next != reader->end; shift += 7) {
        guint8 digit = *reader->next++;
        number |= (uint64_t)(digit & 0x7f) << shift;
        if (digit < 0x80)
            break;
    }
    return number;
}

static uint64_t get_signed(TrackReader *reader)
{
    uint64_t number = get_unsigned(reader);
    return number >> 1 ^ (0 - (number & 1));
}

/* A count of things that each take at least `size` of the remaining bytes. */
static guint get_count(TrackReader *reader, guint size)
{
    uint64_t count = get_unsigned(reader);
    return count <= (uint64_t)(reader->end - reader->next) / size ? (guint)count : 0;
}

static void rewind_to_block_of(TrackReader *reader, int step)
{
    const Block *block = reader->block != NULL ? reader->block : (const Block *)reader->track->blocks->data;
    while (block->last_step < step)
        block++;
    while (block->first_step > step)
        block--;
    if (block != reader->block) {
        g_bytes_unref(reader->plain);
        reader->plain = packed_inflate(block->poses);
        if (reader->plain == NULL)
            reader->plain = g_bytes_new_static("", 1);
    }
    gsize size;
    reader->block = block;
    reader->next = g_bytes_get_data(reader->plain, &size);
    reader->end = reader->next + size;
    reader->step = block->first_step - 1;
    uint64_t fineness = get_unsigned(reader);
    reader->predictor.exponent = -(int)MIN(fineness, -FINEST_EXPONENT);
    g_array_set_size(reader->predictor.channels, 0);
}

static void decode_frame(TrackReader *reader)
{
    guint bodies = get_count(reader, CHANNELS);
    Channel *channels = predictor_begin_frame(&reader->predictor, bodies);
    for (guint i = 0; i < bodies * CHANNELS; i++)
        channel_advance(&channels[i], get_signed(reader), reader->predictor.fresh);

    g_ptr_array_set_size(reader->broken, 0);
    for (guint length; (length = get_count(reader, 1)) > 0; reader->next += length)
        g_ptr_array_add(reader->broken, g_strndup((const char *)reader->next, length));
    reader->step++;
}

/* The world still has the pose of the step before. */
static Kinematics decoded_kinematics(const Simulation *simulation, BodyIndex body, const Channel *channels,
                                     int exponent)
{
    Vec2 position = {ldexp((double)(int64_t)channels[0].value, exponent),
                     ldexp((double)(int64_t)channels[1].value, exponent)};
    double angle = ldexp((double)(int64_t)channels[2].value, ANGLE_EXPONENT);
    Vec2 center =
        pose_apply(pose_make(position, angle), world_body_mass(simulation->world, body).local_center);
    Vec2 travel = vec2_sub(center, world_body_center(simulation->world, body));
    double turn = angle - world_body_kinematics(simulation->world, body).angle;
    return (Kinematics){position, angle, vec2_scale(travel, simulation->epoch.rate),
                        turn * simulation->epoch.rate};
}

static void remove_joints(Simulation *simulation, const char *const *ids)
{
    LiveEdit edit = simulation_begin_edit(simulation);
    scene_remove_with_dependants(edit.scene, ids);
    simulation_end_edit(simulation, edit);
}

void track_reader_place(TrackReader *reader, Simulation *simulation)
{
    int step = simulation->step;
    if (reader->block == NULL || step < reader->step || step > reader->block->last_step)
        rewind_to_block_of(reader, step);
    while (reader->step < step)
        decode_frame(reader);

    g_autoptr(GArray) bodies = simulation_list_bodies(simulation);
    const GArray *channels = reader->predictor.channels;
    for (guint i = 0; i < MIN(bodies->len, channels->len / CHANNELS); i++) {
        BodyIndex body = g_array_index(bodies, BodyIndex, i);
        /* Only the log moves these, and it does so exactly. */
        if (object_is_static_body(simulation_body_object(simulation, body)))
            continue;
        const Channel *own = &g_array_index(channels, Channel, i * CHANNELS);
        world_set_kinematics(simulation->world, body,
                             decoded_kinematics(simulation, body, own, reader->predictor.exponent));
    }
    world_refresh_contacts(simulation->world);
    if (reader->broken->len > 0)
        remove_joints(simulation, track_reader_broken(reader));
}

const char *const *track_reader_broken(const TrackReader *reader)
{
    return (const char *const *)reader->broken->pdata;
}
