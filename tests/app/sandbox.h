/* Keeps a test's program away from the user's files, settings and desktop. */
#pragma once

/* Sets the environment, and returns a new home folder that lasts until sandbox_leave(). */
const char *sandbox_enter(void);
void sandbox_leave(void);

void remove_tree(const char *path);
