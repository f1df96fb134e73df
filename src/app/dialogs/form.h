/* A dialog's short form: a grid of labels and controls, with one of each to a row. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

typedef struct {
    const char *label; /* untranslated */
    double low, high, step, initial;
    unsigned digits;
    const char *unit; /* as for spin_button_new() */
} NumberField;

GtkGrid *form_new(void);

/* `label` is translated, and names the control too. */
void form_attach(GtkGrid *form, int row, const char *label, GtkWidget *control);
void form_attach_number(GtkGrid *form, int row, const NumberField *field);
void form_attach_switch(GtkGrid *form, int row, const char *label, bool on);
void form_attach_choice(GtkGrid *form, int row, const char *label, const char *const *choices);

GtkWidget *form_control(GtkGrid *form, int row);
void form_show_row(GtkGrid *form, int row, bool shown);

/* With whatever has been typed and not yet confirmed. */
double form_read_number(GtkGrid *form, int row);
bool form_read_switch(GtkGrid *form, int row);
unsigned form_read_choice(GtkGrid *form, int row);
