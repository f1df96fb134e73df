/* A user who does things at random, and what must hold whatever is done. */
#pragma once

#include "harness-private.h"

typedef struct {
    Ui *ui;
    GRand *random;
    bool hurried; /* events come as fast as a key repeats, and not at a hand's pace */
} Monkey;

/* monkey-actions.c */

/* One click, drag, key or the like, which it names in the test's log. */
void monkey_act(Monkey *monkey);

/* The innermost menu or other popover that is open in the front window, or NULL. */
GtkWidget *monkey_open_menu(Ui *ui);

/* monkey-checks.c */

/* The widgets of a type that are on show, in the order of the tree. */
GPtrArray *list_shown(GtkWidget *within, GType type);

/* Says how the window differs from its document, or returns NULL. */
char *find_disagreement(Ui *ui);

/* Says why a scene's text would not open as the same scene, or why the file differs though the title is
 * clean. */
char *find_lost_work(Ui *ui, const char *text);

/* A list keeps the focus on a row that it has scrolled away and hidden. */
bool has_focus_on_far_row(Ui *ui);
