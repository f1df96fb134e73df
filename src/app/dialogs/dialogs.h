/* The two kinds of message that the window shows besides errors: questions and reports. */
#pragma once

#include <adwaita.h>

typedef struct {
    const char *id;
    const char *label;
    AdwResponseAppearance appearance;
} Response;

/* Responses end with one that has no id. Escape gives the first, and Enter the suggested one or else the
 * first. The caller connects to "response" and presents it. */
AdwMessageDialog *question_new(GtkWindow *parent, const char *heading, const char *body,
                               const Response *responses);

/* Shows plain lines in a list that scrolls and can be copied. */
void report_show(GtkWindow *parent, const char *heading, const char *body, const char *const *lines);
