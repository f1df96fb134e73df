/* Keeps two leaks that are not Carom's out of LeakSanitizer's report. */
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
#include <sanitizer/lsan_interface.h>

/* The sanitizer calls this for every allocation, from before main() on. */
__attribute__((visibility("default"))) void __sanitizer_malloc_hook(const void *memory, size_t size);

void __sanitizer_malloc_hook(const void *memory, size_t size)
{
    if (!g_atomic_int_get(&counting))
        __lsan_ignore_object(memory);
}
#endif
