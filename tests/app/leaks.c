/* Keeps leaks that are not Carom's out of LeakSanitizer's report. */
#define _GNU_SOURCE /* for RTLD_NEXT */

#include "leaks.h"

#include <gtk/gtk.h>

static int counting;

void leaks_start_counting(void)
{
    g_atomic_int_set(&counting, TRUE);
}

/* The linker's --wrap sends the application's calls here. */
__typeof__(gtk_file_chooser_native_new) __real_gtk_file_chooser_native_new;
__attribute__((
    visibility("default"))) __typeof__(gtk_file_chooser_native_new) __wrap_gtk_file_chooser_native_new;

GtkFileChooserNative *__wrap_gtk_file_chooser_native_new(const char *title, GtkWindow *parent,
                                                         GtkFileChooserAction action, const char *accept,
                                                         const char *cancel)
{
    g_atomic_int_set(&counting, FALSE);
    return __real_gtk_file_chooser_native_new(title, parent, action, accept, cancel);
}

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

/* GTK 4.8 loses its task whenever it reads an empty clipboard. It finds this function before GIO's. */
__attribute__((visibility("default"))) GTask *g_task_new(gpointer source, GCancellable *cancellable,
                                                         GAsyncReadyCallback callback, gpointer data)
{
    __typeof__(g_task_new) *from_gio = dlsym(RTLD_NEXT, "g_task_new");
    GTask *task = from_gio(source, cancellable, callback, data);
    if (GDK_IS_CLIPBOARD(source))
        __lsan_ignore_object(task);
    return task;
}

/* The sanitizer calls this for every allocation, from before main() on. */
__attribute__((visibility("default"))) void __sanitizer_malloc_hook(const void *memory, size_t size);

void __sanitizer_malloc_hook(const void *memory, size_t size)
{
    if (!g_atomic_int_get(&counting))
        __lsan_ignore_object(memory);
}
#endif
