/* Writes frames as a video. ffmpeg only ever sees a temporary file's name, never the user's. */
#include "config.h"

#include "render/export/video.h"

#include "scene/number.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/socket.h>

struct Video {
    GSubprocess *ffmpeg;
    int feed; /* a socket, as writing to the pipe of an ffmpeg that has failed would raise SIGPIPE */
    char *path;
};

bool video_is_available(GError **error)
{
    g_autofree char *program = g_find_program_in_path("ffmpeg");
    if (program == NULL)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            _("WebM and MP4 need the program ffmpeg, which is not installed. Install the "
                              "package “ffmpeg”, or export a GIF or a PNG sequence."));
    return program != NULL;
}

typedef struct {
    VideoKind kind;
    const char *options;
} Encoder;

/* The best of each kind comes first. Several distributions build ffmpeg without libx264. */
static const Encoder encoders[] = {
    {VIDEO_WEBM, "-c:v libvpx-vp9 -crf 28 -b:v 0 -deadline realtime -cpu-used 6 -f webm"},
    {VIDEO_MP4, "-c:v libx264 -crf 20 -preset veryfast -movflags +faststart -f mp4"},
    {VIDEO_MP4, "-c:v libopenh264 -qmin 18 -qmax 24 -movflags +faststart -f mp4"},
};

/* `input` is the options that name where the frames come from. */
static GStrv command_line(const Encoder *encoder, int width, int height, double frame_rate, const char *input,
                          const char *path)
{
    g_autofree char *line = g_strdup_printf(
        "ffmpeg -loglevel error -y -f rawvideo -pixel_format %s -video_size %dx%d -framerate %s %s "
        "-vf crop=trunc(iw/2)*2:trunc(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace "
        "bt709 %s",
        G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgr0" : "0rgb", width, height, number_text(frame_rate).text, input,
        encoder->options);
    g_auto(GStrv) options = g_strsplit(line, " ", -1);
    g_autofree char *target = g_strconcat("file:", path, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)options);
    g_strv_builder_add(words, target);
    return g_strv_builder_end(words);
}

/* ffmpeg's own list will not do: it has OpenH264 even where that library is a stub. */
static bool encodes_a_frame(const Encoder *encoder, const char *path)
{
    enum {
        TRIAL_SIDE = 64
    };
    g_auto(GStrv) words = command_line(encoder, TRIAL_SIDE, TRIAL_SIDE, 1, "-i /dev/zero -frames:v 1", path);
    g_autoptr(GSubprocess) ffmpeg =
        g_subprocess_newv((const char *const *)words,
                          G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL);
    return ffmpeg != NULL && g_subprocess_wait_check(ffmpeg, NULL, NULL);
}

static const Encoder *find_encoder(VideoKind kind, const char *path, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(encoders); i++)
        if (encoders[i].kind == kind && encodes_a_frame(&encoders[i], path))
            return &encoders[i];
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                        kind == VIDEO_MP4
                            ? _("The installed ffmpeg cannot encode H.264, which MP4 needs. Export a WebM or "
                                "a GIF, or install an ffmpeg that has libx264 or OpenH264.")
                            : _("The installed ffmpeg cannot encode VP9, which WebM needs. Export an MP4 or "
                                "a GIF, or install an ffmpeg that has libvpx."));
    return NULL;
}

Video *video_new(VideoKind kind, int width, int height, double frame_rate, GError **error)
{
    if (!video_is_available(error))
        return NULL;
    g_autoptr(Video) video = g_new(Video, 1);
    *video = (Video){.feed = -1};
    int file = g_file_open_tmp("carom-video-XXXXXX", &video->path, error), ends[2];
    if (file < 0 || !g_close(file, error))
        return NULL;
    const Encoder *encoder = find_encoder(kind, video->path, error);
    if (encoder == NULL)
        return NULL;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("ffmpeg failed: %s"), g_strerror(errno));
        return NULL;
    }
    video->feed = ends[0];
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_take_stdin_fd(launcher, ends[1]);
    g_auto(GStrv) words = command_line(encoder, width, height, frame_rate, "-i pipe:0", video->path);
    video->ffmpeg = g_subprocess_launcher_spawnv(launcher, (const char *const *)words, error);
    return video->ffmpeg != NULL ? g_steal_pointer(&video) : NULL;
}

/* Ends the input and waits. The error is in ffmpeg's own words. */
static bool await_ffmpeg(Video *video, bool took_everything, GCancellable *cancellable, GError **error)
{
    shutdown(video->feed, SHUT_WR);
    g_autoptr(GBytes) said = NULL;
    if (!g_subprocess_communicate(video->ffmpeg, NULL, cancellable, NULL, &said, error))
        return false;
    if (took_everything && g_subprocess_get_successful(video->ffmpeg))
        return true;
    gsize length;
    const char *text = g_bytes_get_data(said, &length);
    g_autofree char *cause = g_utf8_make_valid(length > 0 ? text : "", (gssize)length);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("ffmpeg failed: %s"), g_strstrip(cause));
    return false;
}

bool video_add_frame(Video *video, cairo_surface_t *image, GError **error)
{
    const unsigned char *data = cairo_image_surface_get_data(image);
    size_t left = (size_t)cairo_image_surface_get_stride(image) * cairo_image_surface_get_height(image);
    while (left > 0) {
        ssize_t sent = send(video->feed, data, left, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return await_ffmpeg(video, false, NULL, error);
        data += MAX(sent, 0);
        left -= MAX(sent, 0);
    }
    return true;
}

GBytes *video_finish(Video *video, GCancellable *cancellable, GError **error)
{
    if (!await_ffmpeg(video, true, cancellable, error))
        return NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(video->path, FALSE, error);
    return file != NULL ? g_mapped_file_get_bytes(file) : NULL;
}

void video_free(Video *video)
{
    if (video->ffmpeg != NULL) {
        g_subprocess_force_exit(video->ffmpeg);
        g_subprocess_wait(video->ffmpeg, NULL, NULL);
        g_object_unref(video->ffmpeg);
    }
    if (video->feed >= 0)
        g_close(video->feed, NULL);
    if (video->path != NULL)
        g_unlink(video->path);
    g_free(video->path);
    g_free(video);
}
