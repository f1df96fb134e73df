/* Keeps two leaks that are not Carom's out of LeakSanitizer's report. GLib abandons the table of quarks that
 * it starts with, and GTK 4.8's file chooser loses some of its tasks. Neither has a name to suppress: the
 * stacks end at g_malloc(). So what is allocated before the first test, or from a file chooser's creation to
 * the end of its test, is not counted. */
#pragma once

/* Call this as each test begins. */
void leaks_start_counting(void);
