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

static GStrv command_line(VideoKind kind, int width, int height, double frame_rate, const char *path)
{
    g_autofree char *size = g_strdup_printf("%dx%d", width, height);
    g_autofree char *target = g_strconcat("file:", path, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "ffmpeg", "-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format",
                            G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgr0" : "0rgb", "-video_size", size,
                            "-framerate", number_text(frame_rate).text, "-i", "pipe:0", NULL);
    g_strv_builder_add_many(words, "-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2,scale=out_color_matrix=bt709",
                            "-pix_fmt", "yuv420p", "-colorspace", "bt709", NULL);
    if (kind == VIDEO_WEBM)
        g_strv_builder_add_many(words, "-c:v", "libvpx-vp9", "-crf", "28", "-b:v", "0", "-deadline",
                                "realtime", "-cpu-used", "6", "-f", "webm", NULL);
    else
        g_strv_builder_add_many(words, "-c:v", "libx264", "-crf", "20", "-preset", "veryfast", "-movflags",
                                "+faststart", "-f", "mp4", NULL);
    g_strv_builder_add(words, target);
    return g_strv_builder_end(words);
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
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("ffmpeg failed: %s"), g_strerror(errno));
        return NULL;
    }
    video->feed = ends[0];
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_take_stdin_fd(launcher, ends[1]);
    g_auto(GStrv) words = command_line(kind, width, height, frame_rate, video->path);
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
